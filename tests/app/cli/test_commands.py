import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import networkx as nx
import pandas as pd
import pytest
from typer.testing import CliRunner

from honestone import HONE, example_log, load
from honestone_app.cli import app
from honestone_app.demo import DEMO_LABELS, demo_edges
from tests.support.client import as_csv
from tests.support.graphs import FOLLOWS
from tests.support.servers import BIN


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "edges.csv").write_text(as_csv(demo_edges()))
    return tmp_path


def honestone(arguments, status=0):
    ended = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert ended.exit_code == status, ended.output
    return ended.stderr if status else ended.stdout


def test_embed_takes_the_methods_options():
    honestone("embed edges.csv -o out.parquet --method hone --dimensions 8 --motifs edge,triangle --diffusion --seed 4")
    expected = HONE(dimensions=8, motifs=("edge", "triangle"), diffusion=True, seed=4).fit_transform("edges.csv")
    assert [row.tolist() for row in pd.read_parquet("out.parquet")["vector"]] == expected.tolist()


def test_infer_reads_a_saved_result():
    honestone("embed edges.csv --save first")
    found = json.loads(honestone("infer first a,b --edge '\"a,b\",hub-0' --edge 'x,\"a,b\"' -k 1"))
    assert (found["unknown"], found["neighbours"][0]["node"][:8]) == (["x"], "customer")
    assert "NAME=VALUE" in honestone("infer first new --feature age", status=2)


def test_neighbours_in_a_second_graph(folder):
    (folder / "next.csv").write_text(as_csv((f"new {one}", f"new {other}") for one, other in demo_edges()))
    honestone("embed edges.csv --save first")
    honestone("embed next.csv --model first --save second")
    found = json.loads(honestone("neighbours first hub-2 --in second -k 1 --json"))
    assert found["neighbours"] == [{"node": "new hub-2", "score": 1}]
    assert "hub-2" not in honestone("neighbours first hub-2 --in first")


def test_motifs(folder):
    (folder / "k4.txt").write_text("\n".join(nx.generate_edgelist(nx.complete_graph(4), data=False)))
    printed = json.loads(honestone("motifs k4.txt -o out.csv --table edge_orbits --json"))
    assert (printed["graph"]["edges"], printed["summary"]["graphlets"]["triangle"]) == (6, 4)
    assert pd.read_csv("out.csv")["triangle"].tolist() == [2] * 6


def test_roles_are_described_and_exported():
    assert "Clique members. A typical member" in honestone("roles edges.csv -o roles.graphml --roles 4")
    assert {role for _, role in nx.read_graphml("roles.graphml").nodes(data="role")} == {0, 1, 2, 3}


def test_applied_roles_say_what_changed(folder):
    (folder / "next.csv").write_text(as_csv([*demo_edges(), *(("customer-0-0", f"new-{n}") for n in range(9))]))
    assert "More coarsely" in honestone("roles edges.csv --save roles")
    printed = honestone("roles next.csv --model roles --table moves -o moves.csv")
    assert "9 are new and 0 are gone" in " ".join(printed.split())  # wherever the line breaks
    assert pd.read_csv("moves.csv", index_col="node")["to_name"]["customer-0-0"] == "hubs of stars"


def test_drift_is_reported_and_warned_of(folder):
    (folder / "new.csv").write_text(as_csv(demo_edges()[:20]))
    honestone("embed edges.csv --save first")
    assert "is close to the one" in honestone("embed edges.csv --model first -o out.csv")
    ended = CliRunner().invoke(app, "embed new.csv --model first -o out.csv")
    assert re.search(r"Moved too far.*\nnodes +131 +\d\d\b", ended.stdout, re.DOTALL)
    assert "Warning: This graph is far from" in ended.stderr


def test_neighbours_are_explained():
    honestone("embed edges.csv --save first")
    assert "Alike: hub-0 has 9 links (the neighbour: the same" in honestone("neighbours first hub-0 -k 1 --explain")


def test_links_stand_beside_their_baselines():
    printed = honestone("links edges.csv -o links.csv")
    assert all(text in printed for text in ("held-out edges", "adamic adar", "Likeliest links"))
    assert pd.read_csv("links.csv").columns.tolist() == ["source", "target", "score"]


def test_classify_reports_and_applies(folder):
    (folder / "labels.csv").write_text(as_csv(DEMO_LABELS.items(), "node,label"))
    printed = honestone("classify edges.csv --labels labels.csv --train-share 0.5 --save first -o out.csv")
    assert re.search(r"Macro-F1 +Micro-F1\s+honestone( +1.000){4}\s+commonest class +0.500", printed)
    assert "The F1 scores rest on few nodes (6)" in printed
    assert pd.read_csv("out.csv", index_col="node")["label"]["gate-7"] == "gate"
    assert json.loads(honestone("classify edges.csv --model first --json"))["summary"]["predicted_nodes"] == 131


def test_anomalies_by_oddness_and_by_examples(folder):
    printed = " ".join(honestone(f"anomalies {FOLLOWS} --table groups -o groups.csv").split())
    assert "It is in a near-clique of 12 nodes" in printed
    assert pd.read_csv("groups.csv").groupby("group").size()[:2].tolist() == [26, 12]

    (folder / "bad.txt").write_text("bot-0\nbot-1\nbot-2\n")
    assert re.search(r"honestone +0.9\d\d", honestone(f"anomalies {FOLLOWS} --like bad.txt --save first"))
    applied = json.loads(honestone(f"anomalies {FOLLOWS} --model first --like bot-0,bot-7,bot-8 --json"))["summary"]
    assert (applied["examples"], applied["held_out"]) == (3, 2)


def test_a_model_fixes_its_options_and_takes_those_that_agree():
    honestone("embed edges.csv --dimensions 8 --save first")
    assert "8 dimensions" in honestone("embed edges.csv --model first --dimensions 8 --index -o out.csv")
    assert "--seed is fixed by the model, at 0" in honestone("embed edges.csv --model first --seed 3 -o out.csv", 2)
    assert "by `honestone roles`, but by `honestone embed`" in honestone("roles edges.csv --model first", 1)


def test_stitch_carries_visitors_forward():
    example_log(people=300).to_csv("log.csv", index=False)
    stitch = "stitch log.csv --session-column session --user-column user"
    assert "On known people" in honestone(f"{stitch} --min-precision 0.8 --lookback-days 90 --save monday")
    summary = json.loads(honestone(f"{stitch} --model monday --previous monday --save tuesday --json"))["summary"]
    assert load("tuesday").lookback_days == 90
    assert summary["returning_visitors"] > 0.9 * summary["visitors"]
    assert load("tuesday").visitor(login="user-100")["person"] == "user-100"
    forgetting = honestone(f"{stitch} --model monday --previous monday --forget user-100,nobody --json")
    assert json.loads(forgetting)["summary"]["forgotten"] == 1


def test_stitch_labels_the_logs_own_rows(folder):
    (folder / "log.csv").write_text("visit,cookie,zip\ns1 ,a,007\n,a,008\ns2 ,a,009\n")
    honestone("stitch log.csv --session-column visit --labelled out.csv -o visitors.csv")
    labelled, (visitor,) = pd.read_csv("out.csv", dtype=str).fillna(""), set(pd.read_csv("visitors.csv").visitor)
    assert labelled[["zip", "visitor"]].to_numpy().tolist() == [["007", visitor], ["008", ""], ["009", visitor]]


def test_labelled_rows_keep_nested_cells_and_bytes():
    pd.DataFrame({"visit": [1], "cookie": [b"\xff\x01"], "page": [{"path": "/"}]}).to_parquet("log.parquet")
    honestone("stitch log.parquet --session-column visit --labelled out.csv")
    assert pd.read_csv("out.csv").iloc[0, :3].tolist() == [1, "ff01", '{"path": "/"}']


def test_an_id_cannot_command_the_terminal(folder):
    (folder / "odd.csv").write_text("source,target\n\x1b[2Jwipe,b\nb,c\n")
    assert "\\x1b[2Jwipe" in honestone("roles odd.csv")
    (folder / "markup.csv").write_text("source,target\n[bold]a[/red],b\nb,:smile:\n")
    honestone("embed markup.csv --save saved")
    assert all(node in honestone("neighbours saved b") for node in ("[bold]a[/red]", ":smile:"))


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("embed absent.csv -o out.csv", 2, "does not exist"),
        ("embed edges.csv", 2, "Say where the embeddings go"),
        ("embed edges.csv -o out.docx", 2, "must end in one of: .parquet"),
        ("embed edges.csv -o absent/out.csv", 2, "no folder absent"),
        ("embed edges.csv -o edges.csv", 2, "would be overwritten"),
        ("embed edges.csv --save .", 2, "not something that honestone saved"),
        ("embed edges.csv -o out.csv --dimensions 0", 2, "--dimensions: Input should be greater"),
        ("embed edges.csv -o out.csv --steps 3", 2, "--steps is not an option of --method hone-role"),
        ("embed edges.csv -o out.csv --model .", 1, "not a folder that honestone saved"),
        ("embed edges.csv -o out.csv --weight-column w", 1, "There is no column 'w'"),
        ("roles edges.csv --use-features", 1, "--use-features needs features"),
        ("embed edges.csv -o out.csv --method graphstone --use-features", 1, "--use-features needs features"),
        ("classify edges.csv", 1, "There are no labels"),
        ("anomalies edges.csv --like nobody", 1, "No id in --like is a node"),
        ("stitch edges.csv", 1, "--session-column or --session-by"),
        ("stitch edges.csv --labelled edges.csv", 2, "would be overwritten"),
        ("stitch edges.csv --labelled out.xlsx", 2, "must end in one of: .parquet, .csv"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(folder, arguments, status, message):
    assert message in honestone(arguments, status)
    assert [path.name for path in folder.iterdir()] == ["edges.csv"]


def test_help_loads_nothing_heavy():
    code = "import sys, honestone_app.cli as cli; cli.app(['embed', '--help'], standalone_mode=0); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "--weight-column" in printed
    assert not {"numpy", "numba", "fastapi", "pandas"} & set(printed.split())


def test_a_terminal_gets_progress_bars():
    screen, terminal = pty.openpty()
    command, shown = [BIN / "honestone", "embed", "edges.csv", "-o", "out.txt"], b""
    with subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process, suppress(OSError):
        os.close(terminal)
        while piece := os.read(screen, 4096):
            shown += piece
    os.close(screen)
    assert (process.wait(), b"counting motifs" in shown) == (0, True)


def test_neighbours_are_filtered(folder):
    (folder / "ring.csv").write_text("a,b\nb,c\nc,d\nd,e\ne,a\n")
    (folder / "nodes.csv").write_text("node,age\na,1\nb,2\nc,3\nd,4\ne,5\n")
    honestone("embed ring.csv --nodes nodes.csv --save ring")
    ended = CliRunner().invoke(app, "neighbours ring a --where 'age>2' --where 'age<5' --exclude c --exclude z --json")
    assert json.loads(ended.stdout)["neighbours"] == [{"node": "d", "score": 1}]
    assert "Warning: 1 ids in --exclude are not in the graph" in ended.stderr
    assert "--where: there is no attribute 'town'" in honestone("neighbours ring a --where town=X", status=2)


def test_folders_of_parts_with_the_options_for_ids(folder):
    for name, rows in {"e/part-0": "1,2.0\n2,NULL\n", "e/part-1": "2,3.0\n", "n/part-0": "id\n4.0\n"}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(rows)
    graph = json.loads(honestone("motifs e --nodes n --numeric-ids --null-ids NULL -o out.csv --json"))["graph"]
    assert (graph["nodes"], graph["edges"], graph["read_as"]["parts"]) == (4, 2, 2)


def test_a_command_reads_a_folder_in_a_bucket_as_it_reads_a_file(folder, object_store, monkeypatch):
    url, edges = object_store.new_url(), demo_edges()
    for number, part in enumerate((edges[:50], edges[50:])):
        object_store.put(f"{url}/part-{number}.csv", as_csv(part).encode())
    honestone("motifs edges.csv -o whole.csv")
    monkeypatch.setattr("honestone.readers.large.LARGE_BYTES", 0)
    monkeypatch.setattr("honestone.readers.large.PIECE_BYTES", 500)
    assert json.loads(honestone(f"motifs {url} -o parts.csv --json"))["graph"]["read_as"]["parts"] == 2
    assert (folder / "parts.csv").read_text() == (folder / "whole.csv").read_text()
    assert "There is no object or folder" in honestone(f"motifs {url}/absent -o parts.csv", status=1)
