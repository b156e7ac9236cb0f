"""What a command leaves out to start sooner, in a process of its own. None of it may change a result."""

import json
import os
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest

import honestone
from honestone_app.demo import demo_edges
from tests.support.client import as_csv

HEAVY = {"faiss", "fastapi", "lightgbm", "networkx", "openpyxl", "pandas", "scipy.sparse", "sklearn", "xlsxwriter"}
PROGRAM = """
import json, sys
from honestone_app.cli import app

imported = []
for command in sys.argv[1:]:
    app(command.split(), standalone_mode=False)
    imported.append(list(sys.modules))
print(json.dumps(imported))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The clique's links fill more than 32 bits of a word, and the other edges give it every motif."""
    monkeypatch.chdir(tmp_path)
    rng, edges = np.random.default_rng(0), [*demo_edges(), *combinations(["hub-0", *range(34)], 2)]
    days = rng.integers(1, 29, len(edges))
    rows = [(*edge, rng.normal(), f"{day} May 2024") for edge, day in zip(edges, days, strict=True)]
    (tmp_path / "plain.csv").write_text(as_csv(demo_edges()))
    (tmp_path / "rich.csv").write_text(as_csv(rows, "source,target,weight,day"))
    (tmp_path / "features.csv").write_text(as_csv(((node, rng.random()) for node in range(34)), "node,size"))
    return tmp_path


def heavy_imports(*commands, **environment):
    """After each of the commands, which share a process."""
    program = [sys.executable, "-c", PROGRAM, *commands]
    ended = subprocess.run(program, env=os.environ | environment, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    assert "RuntimeWarning" not in ended.stderr
    return [HEAVY.intersection(modules) for modules in json.loads(ended.stdout.splitlines()[-1])]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_tiny_graph_needs_no_compiler_and_no_heavy_library_and_gets_the_same_bits(folder):
    rich = {"weight_column": "weight", "time_column": "day", "directed": True, "features": "features.csv"}
    imports = heavy_imports(
        "embed plain.csv -o embed.csv",
        "motifs rich.csv -o motifs.csv",
        "roles plain.csv -o roles.csv",
        "embed rich.csv -o rich_embed.csv --weight-column weight --time-column day --directed "
        "--features features.csv --use-features",
        NUMBA_CACHE_DIR=str(folder / "cache"),
    )
    assert imports[:3] == [set(), set(), {"scipy.sparse"}]
    assert list(folder.rglob("*.nbc")) == []

    honestone.HONERole().fit("plain.csv").export("compiled_embed.csv")
    honestone.count_motifs("rich.csv").node_orbits.to_csv("compiled_motifs.csv", index=False)
    honestone.Roles().fit("plain.csv").export("compiled_roles.csv")
    honestone.HONERole(use_features=True).fit("rich.csv", **rich).export("compiled_rich_embed.csv")
    for name in ("embed", "motifs", "roles", "rich_embed"):
        interpreted, compiled = ((folder / f"{prefix}{name}.csv").read_text() for prefix in ("", "compiled_"))
        assert interpreted.replace('"', "") == compiled.replace('"', ""), name


def test_links_goes_without_scikit_learn_and_pandas_which_can_still_come_later(folder):
    (folder / "dated.csv").write_text("source,target,day\na,b,100/2024\nb,c,101/2024\n")
    links, with_pattern = heavy_imports(
        "links plain.csv", "motifs dated.csv --time-column day --time-format %j/%Y --save saved -o out.csv"
    )
    assert links <= {"faiss", "lightgbm", "scipy.sparse"}
    assert "pandas" in with_pattern
    assert honestone.load("saved").nodes_.tolist() == ["a", "b", "c"]
