import pytest

from honestone.errors import InputError
from honestone.readers.load import load_pairs
from honestone_app.store.files import Attempt


def test_a_later_attempt_never_replaces_the_graph_that_an_earlier_one_stored(open_store):
    store = open_store()
    store.set_up()

    def write(number, edge):
        store.files.imports.write_graph(Attempt("graph", "job_1", number).place, load_pairs([edge]).graph)

    write(1, ("a", "b"))
    write(2, ("a", "b"))
    with pytest.raises(InputError, match="changed between two attempts"):
        write(3, ("a", "c"))
    assert store.files.read_graph("graph").ids[1] == "b"
