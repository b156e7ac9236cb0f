import pytest

from tests.support.reading import load


@pytest.mark.parametrize(
    "twin", ["ZO\xcb LI", "Zoe\u0308 Li", "Zo\xeb\xa0Li", "Zo\xeb  Li", "Zo\xeb Li.", "\uff3ao\xeb Li"]
)
def test_names_that_look_alike_stay_apart_with_a_warning(twin):
    loaded = load(
        f"source,target\nZo\xeb Li,a\n{twin},a\n", tables={"labels": f"node,label\na,Zo\xeb Li\n{twin},{twin}\n"}
    )
    assert (loaded.graph.node_count, len(loaded.graph.labels.classes)) == (3, 2)
    assert [f"{twin!a}" in text and "look alike" in text for text in loaded.report.warnings] == [True, True]
