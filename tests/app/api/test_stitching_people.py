"""Which known person an anonymous session is."""

import json

import numpy as np
import pandas as pd
import pytest

from honestone.tasks.stitching.generated_log import example_log
from tests.support.client import as_csv, refusal

LOG = {"session_column": "session", "user_column": "user"}


def generated(people, seed, **options):
    events, truth = (table.to_pandas() for table in example_log(people, seed, **options))
    return events, truth.set_index("session")["person"]


def stitch(api, events, **params):
    return api.finish(api.upload(events.to_csv(index=False), **LOG)["id"], kind="stitch", **params)


def table(api, job, name):
    return pd.DataFrame(api.table(job["id"], name))


@pytest.fixture(scope="module")
def intranet(api):
    """Half of all sessions are logged in, and there is no cookie."""
    events, truth = generated(500, 0)
    known = truth.sample(frac=0.5, random_state=0)
    events = events.assign(user=events["session"].map(known)).drop(columns="cookie")
    return stitch(api, events, min_precision=0.8), truth.drop(known.index), events


def test_sessions_go_to_the_right_people_at_the_measured_precision(api, intranet):
    job, truth, _ = intranet
    report, given = (
        job["summary"]["attribution"],
        table(api, job, "visitors").set_index("session")["person"][truth.index],
    )
    assert (given == truth).sum() / given.count() == pytest.approx(report["precision"], abs=0.04)
    assert report["precision_interval"][0] >= 0.8
    assert (given == truth).mean() > 0.5
    assert report["anonymous_because"]["session"] > 0.9
    assert f"{job['summary']['joins']['person']} to a known person's profile" in job["summary"]["verdict"]


def test_likely_people_are_calibrated_and_cover_every_anonymous_session(api, intranet):
    job, truth, _ = intranet
    likely = table(api, job, "likely_people")
    likely["right"] = likely["person"] == likely["session"].map(truth)
    by_session = likely.groupby("session")
    assert by_session.size().to_dict() == dict.fromkeys(truth.index, 3)
    assert by_session["probability"].is_monotonic_decreasing.all()
    assert by_session["probability"].sum().max() <= 1
    bands = likely.groupby(np.digitize(likely["probability"], [0.1, 0.8]))[["probability", "right"]].mean()
    np.testing.assert_allclose(bands["probability"], bands["right"], atol=0.06)
    guessed = job["summary"]["attribution"]["first_guesses_right"]
    assert by_session["right"].first().mean() == pytest.approx(guessed, abs=0.04)


def test_a_session_below_the_threshold_has_its_likely_people_with_evidence(api, intranet):
    job, likely = intranet[0], table(api, intranet[0], "likely_people")
    unjoined = table(api, job, "visitors").query("not known")["session"]
    session = likely[likely["session"].isin(unjoined)].nlargest(1, "probability")["session"].item()
    served = api.about("visitors", session, job=job["id"])
    exported = likely[likely["session"] == session].drop(columns="session").to_dict("records")
    assert [{name: row[name] for name in exported[0]} for row in served["likely_people"]] == exported
    first = served["likely_people"][0]
    assert (served["person"], first["evidence"][0]["log_odds"] > 0) == (None, True)
    events = intranet[2]
    attribute, value = first["shared"][0].split(":", 1)
    assert value in set(events.loc[events["user"] == first["person"], attribute])


def test_a_visitor_is_found_by_its_id_or_login(api, intranet):
    job = intranet[0]["id"]
    largest = intranet[0]["summary"]["largest_visitors"][0]
    expected = api.about("visitors", largest["session"], job=job)
    assert expected["person"] == largest["person"]
    assert api.get("/visitors", id=largest["visitor"], job=job) == expected
    assert api.get("/visitors", login=largest["person"], job=job) == expected
    assert "login 'nobody'" in refusal(api.http.get("/visitors", params={"login": "nobody", "job": job}), 404)
    assert "id 'v_1'" in refusal(api.http.get("/visitors", params={"id": "v_1", "job": job}), 404)
    assert "one of `id` and `login`" in refusal(api.http.get("/visitors", params={"job": job}), 422)


def test_where_known_people_always_log_in_nobody_is_given_to_them(api, intranet):
    events, _ = generated(500, 1, logins=1)
    job = stitch(api, events, model=intranet[0]["id"])
    assert job["summary"]["attribution"]["anonymous_because"]["person"] > 0.95
    assert job["summary"]["joins"]["person"] == 0
    assert "hardly any anonymous session looks like a known person's" in job["summary"]["verdict"]
    assert table(api, job, "likely_people")["probability"].sum() < 0.02 * job["summary"]["sessions"]


def test_logins_that_stick_to_a_cookie_are_hidden_with_it(api):
    events, truth = generated(500, 2)
    devices = events["cookie"].where(events["cookie"] != "-", events["session"])
    events["user"] = events["session"].map(truth).where(pd.factorize(devices)[0] % 2 == 0)
    job = stitch(api, events, min_precision=0.8)
    assert job["summary"]["attribution"]["anonymous_because"]["device"] > 0.8
    given = table(api, job, "visitors").set_index("session")["person"][
        events["session"][events["user"].isna()].unique()
    ]
    assert (given == truth[given.index]).sum() > 0.8 * given.count() > 0.3 * len(given)


def test_the_next_log_names_people_who_logged_in_only_before(api, intranet):
    job, truth, events = intranet
    later = events[events["session"].isin(truth.index[:300])]
    later = later.assign(session="next " + later["session"], time=later["time"] + pd.Timedelta(days=20))
    applied = stitch(api, later, model=job["id"], previous=job["id"])
    guesses = table(api, applied, "likely_people").groupby("session")["person"].first()
    assert (guesses == truth[guesses.index.str.removeprefix("next ")].to_numpy()).mean() > 0.5


def day(api, number, rows, **params):
    timed = ((*row.split(","), f"2026-03-{number:02}T10:00") for row in rows.split())
    return api.finish(api.upload(as_csv(timed, "session,cookie,user,time"), **LOG)["id"], kind="stitch", **params)


def stored_bytes(service, job):
    (folder,) = service.data.glob(f"graphs/*/{job['id']}.*")
    return b"".join(path.read_bytes() for path in folder.iterdir())


def test_a_forgotten_person_is_carried_no_further(api, service):
    monday = day(api, 2, "m1,c1,annabel m2,c2,roberto m3,c3, m4,c4,")
    first = table(api, monday, "visitors").set_index("session")["visitor"]
    tuesday = day(api, 3, "t1,c9,", previous=monday["id"], forget=["annabel", first["m3"], "nobody"])
    assert tuesday["summary"]["forgotten"] == 2
    assert [login in stored_bytes(service, tuesday) for login in (b"annabel", b"roberto")] == [False, True]

    wednesday = day(api, 4, "w1,c1, w2,c2, w3,c3, w4,c4,", previous=tuesday["id"], model=tuesday["id"])
    visitors = table(api, wednesday, "visitors")
    assert (visitors["visitor"] == first.to_numpy()).tolist() == [False, True, False, True]
    assert visitors["person"].fillna("").tolist() == ["", "roberto", "", ""]
    assert "annabel" not in json.dumps(wednesday)


def test_a_person_in_the_newest_log_can_be_forgotten_too(api):
    monday = day(api, 2, "m1,c1,annabel", forget=["annabel"])
    assert table(api, monday, "visitors")["person"].tolist() == ["annabel"]
    assert not table(api, day(api, 3, "t1,c1,", previous=monday["id"]), "visitors")["known"].item()


def test_the_service_makes_a_secret_that_only_its_owner_can_read(api, service):
    job, secret = day(api, 2, "m1,c1,annabel"), service.data / "digest.secret"
    assert (len(secret.read_text().strip()), secret.stat().st_mode & 0o077) == (32, 0)
    assert b'"key_fingerprint": "' in stored_bytes(service, job)


def test_the_verdict_claims_no_join_that_was_not_made(api):
    assert day(api, 2, "s1,c1, s2,c2,")["summary"]["verdict"].startswith("Nothing was joined beyond the known people.")
    assert day(api, 2, "s1,c1, s2,c1,")["summary"]["verdict"].startswith("Joins beyond the logins: 1 by 'cookie'.")
    assert "cookie" not in day(api, 2, "s1,, s2,,")["summary"]["verdict"]


def test_the_verdict_asks_only_for_columns_that_the_log_lacks(api, intranet):
    events, _ = generated(250, 3)
    verdict = stitch(api, events.drop(columns="ip"), min_precision=1)["summary"]["verdict"]
    assert verdict.endswith("add more logged-in people, or a column such as an address.")
