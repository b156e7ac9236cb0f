import pytest

from tests.support.reading import error, load


@pytest.mark.parametrize(
    ("cells", "options", "weights"),
    [
        (["0,5", "1.200"], {}, [0.5, 1200]),
        (["0.5", "1,200"], {}, [0.5, 1200]),
        (["1,200", "7"], {"decimal": "comma"}, [1.2, 7]),
        (["-0,5", "\u22123"], {}, [-0.5, -3]),
        (["1 200,5", "1e3"], {}, [1200.5, 1000]),
    ],
)
def test_weights_with_either_decimal_mark(cells, options, weights):
    graph = load("from;to;w\na;b;{}\nc;d;{}\n".format(*cells), weight_column="w", **options).graph
    assert graph.weights[::2].tolist() == weights


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("much", "not a finite"),
        ("nan", "not a finite"),
        ("", "not a finite"),
        ("1.200", "`decimal`"),
    ],
)
def test_a_bad_weight_names_its_line(cell, said):
    message = error(f"from;to;w\na;b;1\n\nc;d;{cell}\n", weight_column="w")
    assert message.startswith("Line 4, column 'w'")
    assert said in message
