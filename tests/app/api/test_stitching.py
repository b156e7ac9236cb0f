import io
import re

import numpy as np
import psutil
import pyarrow.compute as pc
import pyarrow.csv
import pytest
from sklearn.metrics.cluster import pair_confusion_matrix

from honestone.tasks.stitching.generated_log import example_log
from tests.support.client import as_csv, refusal

LOG = {"session_column": "session", "user_column": "user"}


def upload(api, events, **options):
    sink = io.BytesIO()
    pyarrow.csv.write_csv(events, sink)
    return api.upload(sink.getvalue(), **options or LOG)["id"]


def small_log(api, rows, header="session,cookie,user"):
    return api.upload(as_csv((row.split(",") for row in rows.split()), header), **LOG)["id"]


def visitors(api, job):
    return {row["session"]: row["visitor"] for row in api.table(job, "visitors")}


def groups(visitor_of):
    return {
        " ".join(sorted(session for session in visitor_of if visitor_of[session] == visitor))
        for visitor in visitor_of.values()
    }


def quality(visitor_of, events, truth):
    """Pairwise precision and recall, over the pairs that logins do not settle."""
    person = dict(zip(*truth.to_pydict().values(), strict=True))
    known = set(events.filter(pc.field("user") != "")["session"].to_pylist()) & visitor_of.keys()
    all_pairs, known_pairs = (
        pair_confusion_matrix([person[s] for s in subset], [visitor_of[s] for s in subset])
        for subset in (visitor_of, known)
    )
    (_, wrong), (missed, right) = all_pairs - known_pairs
    return right / (right + wrong), right / (right + missed)


@pytest.fixture(scope="module")
def shop(api):
    events, truth = example_log(people=700, seed=3)
    return api.finish(upload(api, events), kind="stitch", min_precision=0.9), events, truth


def test_a_result_that_is_queried_holds_no_file_open(api, shop):
    job, events, _ = shop
    session = events["session"][0].as_py()
    assert api.about("visitors", session, job=job["id"])["job"] == job["id"]
    assert [file.path for file in psutil.Process().open_files() if job["graph"] in file.path] == []


def test_the_promised_precision_is_kept_and_the_cookie_is_beaten(api, shop):
    job, events, truth = shop
    summary, (precision, recall) = job["summary"], quality(visitors(api, job["id"]), events, truth)
    assert (summary["precision_measured"], summary["beaten_by"]) == (True, [])
    assert min(precision, summary["precision_interval"][0]) >= 0.9
    assert recall > 2 * summary["baselines"]["same_cookie"]["recall"]
    assert summary["baselines"]["same_cookie"]["precision"] == 1
    assert summary["baselines"]["same_address_and_browser"]["precision"] < 0.9
    recalls = [row["recall"] for row in summary["by_threshold"]]
    assert recalls == sorted(recalls)
    assert (job["params"]["use_embedding"], "embedding" in job["timings"]) == (False, False)
    assert summary["largest_visitors"][0]["sessions"] < 40


def test_naming_an_embedding_option_adds_the_vectors_for_the_model_and_its_copies(api):
    graph = upload(api, example_log(people=250, seed=3)[0])
    job = api.finish(graph, kind="stitch", dimensions=16)
    quality = job["summary"]["pair_model"]
    assert job["params"]["use_embedding"] is True
    assert quality["without_embedding"]["auc"] == pytest.approx(quality["auc"], abs=0.02)
    assert quality["without_embedding"]["auc"] != quality["auc"]
    assert "embedding" in api.finish(graph, kind="stitch", model=job["id"])["timings"]


def test_a_visitor_comes_with_the_evidence_for_each_join(api, shop):
    job = shop[0]["id"]
    match = max((row for row in api.table(job, "matches") if row["reason"] == "model"), key=lambda row: row["score"])
    pair = [match["session"], match["other_session"]]
    visitor = api.about("visitors", pair[0], job=job)
    assert set(visitor["sessions"]) == {
        session for session, visitor_id in visitors(api, job).items() if visitor_id == match["visitor"]
    }
    assert len(visitor["joins"]) == visitor["size"] - 1
    (join,) = (join for join in visitor["joins"] if [join["session"], join["other_session"]] == pair)
    assert join["shared"][0].split(":")[0] in ("cookie", "ip", "page")
    assert join["evidence"][0]["log_odds"] > 0

    stranger = next(session for session, visitor_id in visitors(api, job).items() if visitor_id != match["visitor"])
    reply = api.post("/links/score", job=job, pairs=[pair, pair[::-1], [pair[0], stranger]], explain=True)
    assert reply["scores"][0] == reply["scores"][1] > 0.9 > 0.1 > reply["scores"][2]
    assert [pair["linked"] for pair in reply["explanations"]] == [True, True, False]
    assert "no session 'x'" in refusal(api.http.get(f"/visitors/x?job={job}"), 404)


def test_a_model_stitches_a_new_log_with_no_logins_and_no_training(api, shop):
    events, truth = example_log(people=500, seed=2, logins=0)
    job = api.finish(upload(api, events), kind="stitch", model=shop[0]["id"])
    assert "training" not in job["timings"]
    assert job["summary"]["drift"]["measures"][0]["name"] == "sessions with a login"
    precision, recall = quality(visitors(api, job["id"]), events, truth)
    assert (precision > 0.85, recall > 0.3) == (True, True)
    other = small_log(api, "s1,c1, s2,c1,")
    assert "ip, page, user_agent" in refusal(api.try_job(other, kind="stitch", model=shop[0]["id"]), 422)


def test_results_hold_no_raw_values_but_logins(service, shop):
    (folder,) = service.data.glob(f"graphs/*/{shop[0]['id']}.*")
    stored = b"".join(path.read_bytes() for path in folder.iterdir())
    assert not re.search(rb"Browser/|/products/|10\.\d+\.\d+\.\d", stored)


def test_a_precision_that_cannot_be_shown_joins_only_the_known(api):
    job = api.finish(upload(api, example_log(people=250, seed=3)[0]), kind="stitch", min_precision=1)
    assert "Nothing was joined beyond the known people" in job["summary"]["verdict"]
    assert {row["reason"] for row in api.table(job["id"], "matches")} == {"login"}


@pytest.mark.parametrize(("dropped", "teacher"), [([], "identifier"), (["cookie"], None)])
def test_with_nobody_logged_in_the_precision_is_not_measured(api, dropped, teacher):
    events, truth = example_log(people=400, seed=3, logins=0)
    job = api.finish(upload(api, events.drop_columns(["user", *dropped]), session_column="session"), kind="stitch")
    assert (job["summary"]["precision_measured"], job["summary"]["taught_by"]) == (False, teacher)
    assert "not measured: nobody is logged in" in job["summary"]["verdict"]
    precision, recall = quality(visitors(api, job["id"]), events, truth)
    assert (precision > 0.85, recall > 0.1) == (True, True)


def test_columns_of_unknown_meaning_are_learnt_from_halved_sessions(api):
    rng = np.random.default_rng(0)
    rows = [
        (f"s{n}", f"k{n // 2}" if n < 40 else f"k{n}", f"p{page}")
        for n in range(600)
        for page in rng.integers(300, size=6)
    ]
    job = api.finish(api.upload(as_csv(rows, "session,x,y"), session_column="session")["id"], kind="stitch")
    assert job["summary"]["taught_by"] == "halved sessions"
    assert {group for group in groups(visitors(api, job["id"])) if " " in group} <= {
        " ".join(sorted([f"s{n}", f"s{n + 1}"])) for n in range(0, 40, 2)
    }
    assert np.subtract(*api.scores(job["id"], ["s0", "s1"], ["s0", "s2"])) > 0.1


def test_the_papers_protocol_gives_its_four_figures(api, shop):
    summary = api.finish(shop[0]["graph"], kind="stitch", protocol="paper")["summary"]
    assert summary["f1"] == pytest.approx(2 / (1 / summary["precision"] + 1 / summary["recall"]), abs=1e-3)
    assert summary["auc"] < summary["baselines"]["tf_idf_cosine"]["auc"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("s1,c1,ann s2,c1,bo s3,c2,ann", {"s1 s3", "s2"}),
        ("s1,, s2,, s3,-, s4,-,", {"s1", "s2", "s3", "s4"}),
        ("s1,c1,ann s1,c1,bo s2,c2,ann s3,c3,bo s4,c1,", {"s1", "s2", "s3", "s4"}),
        ("s1,c1,ann s2,c1, s3,c2, s4,c2,", {"s1 s2", "s3 s4"}),
        ("s1,c1,", {"s1"}),
    ],
)
def test_small_logs(api, rows, expected):
    assert groups(visitors(api, api.run(small_log(api, rows), kind="stitch"))) == expected


def test_one_shared_address_makes_no_visitor(api):
    graph = api.upload(as_csv(((f"s{n}", "10.0.0.1") for n in range(1000)), "session,ip"), session_column="session")
    assert graph["read_as"]["columns"]["ip"]["too_common"] == [{"value": "10.0.0.1", "sessions": 1000}]
    assert api.finish(graph["id"], kind="stitch")["summary"]["visitors"] == 1000
    assert "only be stitched" in refusal(api.try_job(graph["id"]), 422)


def test_a_bot_and_a_placeholder_cookie_make_no_giant_visitor(api):
    events, _ = example_log(people=250, seed=4)
    rows = [tuple(row.values()) for row in events.to_pylist()]
    rows += [(rows[n][0], f"x{n}", "", "10.9.9.9", f"Browser/{n % 7}", "opted-out", rows[n][-1]) for n in range(400)]
    graph = api.upload(as_csv(rows, ",".join(events.column_names)), **LOG)
    assert "'opted-out' (400 sessions)" in " ".join(graph["warnings"])
    assert api.finish(graph["id"], kind="stitch")["summary"]["largest_visitors"][0]["sessions"] < 40


def day(api, number, rows, **params):
    timed = " ".join(f"{row},2026-03-{number:02}T10:00" for row in rows.split())
    return api.run(small_log(api, timed, "session,cookie,user,time"), kind="stitch", **params)


def test_visitors_keep_their_ids_from_day_to_day(api):
    monday = day(api, 2, "m1,c1,ann m2,c2,")
    tuesday = day(api, 3, "t1,c3,bo", previous=monday)
    first = visitors(api, monday)
    api.call("DELETE", f"/graphs/{api.get(f'/jobs/{monday}')['graph']}")
    wednesday, again = (day(api, 4, "w1,c1, w2,c2, w3,c9,", previous=tuesday) for _ in range(2))
    visitor_of = visitors(api, wednesday)
    assert (visitor_of["w1"], visitor_of["w2"], len(set(visitor_of.values()))) == (first["m1"], first["m2"], 3)
    assert visitors(api, again) == visitors(api, day(api, 4, "w1,c1, w2,c2, w3,c9,", previous=wednesday)) == visitor_of
    (join,) = api.about("visitors", "w1", job=wednesday)["joins"]
    assert (join["other_session"], join["shared"]) == (None, ["cookie:c1"])
    assert visitors(api, day(api, 20, "x1,c1,", previous=wednesday, lookback_days=7))["x1"] != first["m1"]


def test_a_model_keeps_its_lookback_unless_the_job_gives_one(api):
    january = api.run(
        small_log(api, "j1,c1,,2026-01-10T10:00", "session,cookie,user,time"), kind="stitch", lookback_days=90
    )
    kept, changed = (
        day(api, 2, "m1,c1,", model=january, previous=january, **given) for given in ({}, {"lookback_days": 7})
    )
    assert [api.get(f"/jobs/{job}")["params"]["lookback_days"] for job in (kept, changed)] == [90, 7]
    assert visitors(api, kept)["m1"] == visitors(api, january)["j1"] != visitors(api, changed)["m1"]


def test_the_older_id_survives_a_merge(api):
    monday = day(api, 2, "m1,c1,")
    tuesday = day(api, 3, "t1,c2,ann", previous=monday)
    wednesday = day(api, 4, "w1,c1,ann", previous=tuesday)
    older, newer = visitors(api, monday)["m1"], visitors(api, tuesday)["t1"]
    assert visitors(api, wednesday) == {"w1": older}
    assert api.table(wednesday, "merges") == [{"visitor": newer, "merged_into": older}]


def test_a_trained_stitcher_follows_people_into_the_next_log(api, shop):
    events, truth = example_log(people=500, seed=5)
    cut = events.group_by("session").aggregate([("time", "min")]).filter(pc.day(pc.field("time_min")) < 16)
    early = pc.field("session").isin(cut["session"])
    first = api.run(upload(api, events.filter(early)), kind="stitch", model=shop[0]["id"])
    second = api.run(upload(api, events.filter(~early)), kind="stitch", model=first, previous=first)
    merged = {row["visitor"]: row["merged_into"] for row in api.table(second, "merges")}
    visitor_of = {
        session: merged.get(visitor, visitor) for session, visitor in visitors(api, first).items()
    } | visitors(api, second)
    precision, recall = quality(visitor_of, events, truth)
    assert (precision > 0.85, recall > 0.3) == (True, True)


def test_an_access_log_is_cut_into_sessions_that_map_back(api):
    line = '10.0.0.{} - {} [02/Mar/2026:{} +0100] "GET /p HTTP/1.1" 200 5 "-" "Lynx"\n'
    hits = [(1, "ann", "10:00:00"), (1, "-", "10:29:00"), (1, "ann", "11:00:00"), (2, "-", "10:00:00")]
    job = api.run(api.upload("".join(line.format(*hit) for hit in hits), "access.log")["id"], kind="stitch")
    sessions, visitor_of = api.table(job, "sessions"), visitors(api, job)
    sessions.sort(key=lambda row: (row["ip"], row["start"]))
    assert [(row["ip"], f"{row['start']:%H:%M}", row["events"]) for row in sessions] == [
        ("10.0.0.1", "09:00", 2),
        ("10.0.0.1", "10:00", 1),
        ("10.0.0.2", "09:00", 1),
    ]
    assert (
        visitor_of[sessions[0]["session"]] == visitor_of[sessions[1]["session"]] != visitor_of[sessions[2]["session"]]
    )


def test_only_a_log_can_be_stitched(api):
    assert "`session_column`" in refusal(api.try_job(api.graph("a-b"), kind="stitch"), 422)
    assert "'session', 'ip'" in refusal(api.try_upload("session,ip\ns,1\n", **LOG), 422)
