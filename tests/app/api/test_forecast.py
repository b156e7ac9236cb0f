"""A links job on a timed graph."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import product

import numpy as np
import pytest

from tests.support.client import Api, as_csv, refusal
from tests.support.events import HOUR, START, TWO_SIDES, club_events, events_csv, fan_events, trend_events

CLUB_SIZE, FANS, STARS, USERS = 24, 60, 30, 100
CLUBS = club_events(1400, clubs=5, members=CLUB_SIZE)[:1000]
FOLLOWS = fan_events(2000, FANS, STARS)
PURCHASES, NEXT_PURCHASES = np.split(trend_events(1500, USERS), [1200])
POPULARITIES = ["popularity", "recent_popularity", "very_recent_popularity"]
SIMPLE_RULES = [*POPULARITIES, "three_step_paths", "recent_three_step_paths"]


@dataclass
class Forecast:
    api: Api
    graph: str
    job: str
    summary: dict

    def links(self, node, k=10):
        """Probabilities by node, in the order of the reply."""
        return {link["node"]: link["score"] for link in self.api.about("links", node, job=self.job, k=k)["links"]}

    def scores(self, pairs):
        return np.array(self.api.scores(self.job, *([str(one), str(other)] for one, other in pairs)))

    def explain(self, *pairs):
        return self.api.post("/links/score", job=self.job, pairs=pairs, explain=True)

    def table(self):
        return self.api.table(self.job, "predictions")

    def quality(self, name):
        return self.summary if name == self.summary["served_by"] else self.summary["baselines"][name]


def upload(api, rows, **reading):
    return api.upload(events_csv(rows), time_column="time", **reading)["id"]


def forecast(api, graph, **params):
    job = api.finish(graph, kind="links", **params)
    return Forecast(api, graph, job["id"], job["summary"])


def partners_in(rows, directed=False):
    partners = defaultdict(set)
    for source, target in rows[:, :2].astype(str).tolist():
        partners[source].add(target)
        if not directed:
            partners[target].add(source)
    return partners


def moment(seconds):
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@pytest.fixture(scope="module")
def clubs(api):
    """Undirected, with a node that has no events."""
    return forecast(api, upload(api, CLUBS, tables={"nodes": "node\nlone\n"}))


@pytest.fixture(scope="module")
def clubs_in_ten_days(api, clubs):
    return forecast(api, clubs.graph, horizon_days=10)


@pytest.fixture(scope="module")
def follows(api):
    """Directed, with repeats."""
    return forecast(api, upload(api, FOLLOWS, directed=True), repeats=True, horizon_days=5)


@pytest.fixture(scope="module")
def purchases(api):
    """Its first side, the users, comes last in the order of ids."""
    return forecast(api, upload(api, PURCHASES, **TWO_SIDES))


def test_the_report_is_about_the_last_twentieth_of_the_events(clubs):
    summary, (past, last) = clubs.summary, np.split(CLUBS, [950])
    met = partners_in(past)
    gained = [len(partners - met[node]) for node, partners in partners_in(last).items() if partners - met[node]]
    assert summary["held_out"] == {
        "start": moment(past[-1, 2]),
        "end": moment(last[-1, 2]),
        "nodes": len(gained),
        "measured_nodes": len(gained),
        "links": sum(gained),
        "share_with_newcomers": 0,
    }
    assert summary["horizon_days"] == pytest.approx((last[-1, 2] - past[-1, 2]) / HOUR / 24)
    assert summary["base_rate"] == pytest.approx(sum(gained) / (120 * 119 - sum(map(len, met.values()))))
    assert (summary["split"], summary["candidate_recall"], summary["training_windows"]) == ("time", 1, 8)
    assert summary["warnings"] == [f"The figures rest on few nodes ({len(gained)}), so mind their intervals."]
    assert "from_model" not in summary


def test_the_model_stands_beside_simple_rules_with_intervals(clubs, follows, purchases):
    summary = purchases.summary
    assert (summary["served_by"], list(summary["baselines"])) == ("model", [*SIMPLE_RULES, "item_to_item"])
    assert (summary["recall_at_10"] > 0.6, summary["mrr"] > 0.2) == (True, True)
    assert f"the model had a recall@10 of {summary['recall_at_10']:.3f}" in summary["verdict"]
    best_rule = max(quality["recall_at_10"] for quality in summary["baselines"].values())
    assert f"recent popularity, had {best_rule:.3f}." in summary["verdict"]
    for quality, measure in product([summary, *summary["baselines"].values()], ["recall_at_10", "mrr"]):
        low, high = quality[f"{measure}_interval"]
        assert 0 <= low <= quality[measure] <= high <= 1
        assert 0.05 < high - low < 0.35
    for job, extra in [(clubs, []), (follows, ["past_targets"])]:
        assert {job.summary["served_by"], *job.summary["baselines"]} == {"model", *SIMPLE_RULES, *extra}


def test_beaten_by_counts_both_measures(clubs, clubs_in_ten_days, follows, purchases):
    for job in (clubs, clubs_in_ten_days, follows, purchases):
        names, model = {job.summary["served_by"], *job.summary["baselines"]}, job.quality("model")
        ahead = {name for name in names for key in ("recall_at_10", "mrr") if job.quality(name)[key] > model[key]}
        assert set(job.summary["beaten_by"]) == ahead


def test_the_figures_of_three_step_paths_are_those_of_a_matrix_product(clubs_in_ten_days):
    is_past = CLUBS[:, 2] <= CLUBS[-1, 2] - 10 * 24 * HOUR
    met, meets = np.zeros((2, 120, 120), bool)
    for matrix, rows in [(met, CLUBS[is_past]), (meets, CLUBS[~is_past])]:
        matrix[rows[:, 0], rows[:, 1]] = matrix[rows[:, 1], rows[:, 0]] = True
    damped = met / np.sqrt(met.sum(axis=0))
    paths = np.where(met | np.eye(120, dtype=bool), -1, damped @ met @ damped.T)
    gained = meets & ~met
    hits = np.take_along_axis(gained, np.argsort(-paths, axis=1), axis=1)[gained.any(axis=1)]
    recalls = hits[:, :10].sum(axis=1) / np.minimum(hits.sum(axis=1), 10)

    quality = clubs_in_ten_days.quality("three_step_paths")
    assert quality["recall_at_10"] == pytest.approx(recalls.mean(), abs=1e-4)
    assert quality["mrr"] == pytest.approx(np.mean(1 / (hits.argmax(axis=1) + 1)), abs=1e-4)
    margin = 1.96 * recalls.std() / np.sqrt(len(recalls))
    assert quality["recall_at_10_interval"] == pytest.approx(recalls.mean() + np.array([-margin, margin]), abs=0.02)


def test_a_longer_horizon_gives_higher_probabilities(clubs, clubs_in_ten_days):
    assert (clubs_in_ten_days.summary["horizon_days"], clubs_in_ten_days.summary["warnings"]) == (10, [])
    assert clubs_in_ten_days.summary["held_out"]["start"] == moment(CLUBS[-1, 2] - 10 * 24 * HOUR)
    soon, later = (sum(row["score"] for row in job.table()) for job in (clubs, clubs_in_ten_days))
    assert later > 3 * soon


def test_a_horizon_beyond_the_history_is_scaled_to_and_warned_of(api):
    graph = upload(api, club_events(300, clubs=3, members=15))
    year, decade = (forecast(api, graph, horizon_days=days) for days in (365, 3650))
    assert year.summary["horizon_days"] == 365
    assert "`horizon_days` is too long for this history, so the figures are for 4." in year.summary["warnings"][0]
    scores = np.array([job.scores([(0, 1), (0, 20)]) for job in (year, decade)])
    odds = scores / (1 - scores)
    assert odds[1] / odds[0] == pytest.approx([10, 10])


def test_a_date_mistyped_by_years_is_warned_of(api):
    mistyped = [0, 1, CLUBS[-1, 2] + 3650 * 24 * HOUR]
    warning = forecast(api, upload(api, [*CLUBS, mistyped])).summary["warnings"][0]
    assert warning.startswith(f"Nothing happened for 3,650 days before {moment(mistyped[2])[:10]}.")


def test_probabilities_are_near_those_that_generated_the_events(follows):
    events_in_horizon, to_any_star = 5 * 24, 0.2 / STARS / FANS
    scores = follows.scores(product(range(FANS), range(FANS, FANS + STARS))).reshape(FANS, STARS)
    is_favourite = np.arange(FANS)[:, None] % STARS == np.arange(STARS)
    favourites, others = 1 - (1 - np.array([0.8 / FANS + to_any_star, to_any_star])) ** events_in_horizon
    assert scores[is_favourite].mean() == pytest.approx(favourites, abs=0.2)
    assert others / 2 < scores[~is_favourite].mean() < 2 * others


def test_probabilities_are_high_where_most_pairs_meet_in_every_window(api):
    rows = np.column_stack([np.random.default_rng(0).integers(6, size=(1000, 2)), START + HOUR * np.arange(1000)])
    graph = upload(api, rows)
    assert "`repeats` forecasts that" in api.failure(graph, kind="links")
    job = forecast(api, graph, repeats=True)
    assert job.summary["base_rate"] > 0.85
    assert np.mean([row["score"] for row in job.table()]) == pytest.approx(job.summary["base_rate"], abs=0.1)


def test_without_repeats_every_stranger_is_offered_and_no_partner(clubs):
    links = clubs.links(30, k=500)
    assert set(links) == set(map(str, range(120))) - partners_in(CLUBS)["30"] - {"30"}
    assert list(links.values()) == sorted(links.values(), reverse=True)
    assert {int(node) // CLUB_SIZE for node in list(links)[:5]} == {30 // CLUB_SIZE}
    assert clubs.scores((30, node) for node in links) == pytest.approx(list(links.values()), rel=1e-4)


def test_with_repeats_a_fan_is_offered_the_same_star_again(follows):
    first_choices = {row["source"]: row["target"] for row in reversed(follows.table())}
    assert sum(first_choices[str(fan)] == str(FANS + fan % STARS) for fan in range(FANS)) >= 0.95 * FANS
    assert set(follows.links(0, k=500)) == set(map(str, range(1, FANS + STARS)))


def test_a_directed_pair_means_that_its_first_node_acts(follows):
    pairs = [(fan, FANS + fan % STARS) for fan in range(FANS)]
    assert min(follows.scores(pairs)) > 10 * max(follows.scores(pair[::-1] for pair in pairs))
    forwards, backwards = follows.explain([0, FANS], [FANS, 0])["explanations"]
    assert (forwards["linked"], backwards["linked"]) == (True, False)


def test_undirected_scores_are_symmetric_and_have_evidence(clubs):
    met, stranger = partners_in(CLUBS), next(iter(clubs.links(30)))
    reply = clubs.explain([30, stranger], [stranger, 30], [30, 100], [30, 30], [30, min(met["30"])])
    (close, reverse, far, itself, _), (why, why_reversed, why_far, _, partner) = reply["scores"], reply["explanations"]
    assert (reply["scored_by"], reply["base_rate"]) == ("probability", clubs.summary["base_rate"])
    assert 1 > close == reverse > 10 * far > itself == 0
    assert (why["linked"], partner["linked"], why_far["shared"]) == (False, True, [])
    assert set(why["shared"]) == met["30"] & met[stranger]
    assert sum(evidence["log_odds"] for evidence in why_far["evidence"]) < 0
    assert [e["log_odds"] for e in why["evidence"]] == pytest.approx([e["log_odds"] for e in why_reversed["evidence"]])
    assert clubs.explain() | {"job": None} == reply | {"job": None, "scores": [], "explanations": []}


def test_a_node_without_events_gets_suggestions_and_is_never_one(clubs):
    assert len(clubs.links("lone")) == 10
    assert "lone" not in {row["target"] for row in clubs.table()}


def test_a_user_is_offered_items_and_an_item_users(purchases):
    bought = {(f"user:{user}", f"item:{item}") for user, item, _ in PURCHASES}
    users, items = map(set, zip(*bought, strict=True))
    offers, in_fashion = purchases.links("user:3", k=500), {f"item:{USERS + item}" for item in range(62, 72)}
    assert set(offers) == {item for item in items if ("user:3", item) not in bought}
    assert set(list(offers)[:3]) < in_fashion

    item = next(iter(offers))
    audience = purchases.links(item, k=500)
    assert set(audience) == {user for user in users if (user, item) not in bought}
    scores = purchases.scores([("user:3", item), (item, "user:3"), ("user:3", "user:4"), (item, "item:100")])
    assert [audience["user:3"], *scores] == pytest.approx([offers[item]] * 3 + [0, 0])


def test_it_does_not_matter_which_side_sorts_first(api, purchases):
    graph = upload(api, PURCHASES, source_type="buyer", target_type="item")
    applied = forecast(api, graph, model=purchases.job)
    assert {row["source"] for row in applied.table()} == {f"buyer:{user}" for user in range(USERS)}
    assert {node.split(":")[0] for node in applied.links("item:165", k=500)} == {"buyer"}
    pairs = list(product(range(0, USERS, 5), range(USERS, USERS + 80)))
    users = purchases.scores((f"user:{user}", f"item:{item}") for user, item in pairs)
    buyers = applied.scores((f"item:{item}", f"buyer:{user}") for user, item in pairs)
    assert np.corrcoef(users, buyers)[0, 1] > 0.95  # the factors' random start follows the order of the nodes


@pytest.mark.parametrize(("name", "sources"), [("clubs", 121), ("follows", FANS + STARS), ("purchases", USERS)])
def test_the_table_holds_what_each_sources_query_gives(request, name, sources):
    job = request.getfixturevalue(name)
    rows = job.table()
    assert list(Counter(row["source"] for row in rows).values()) == [10] * sources
    for start in range(0, len(rows), 150):
        in_table = {row["target"]: row["score"] for row in rows[start : start + 10]}
        links = job.links(rows[start]["source"])
        assert (list(in_table), in_table) == (list(links), pytest.approx(links))


def test_a_rule_that_the_model_cannot_beat_is_served(api):
    """Four classics sell at the start, and then again in the last window, which nothing in between foretells."""
    rows, classics = PURCHASES.copy(), 500 + np.arange(4)
    rows[:200, 1], rows[-60:, 1] = np.resize(classics, 200), np.resize(classics, 60)
    job = forecast(api, upload(api, rows, **TWO_SIDES))
    summary = job.summary
    assert (summary["served_by"], summary["recall_at_10"]) == ("popularity", 1)
    assert "popularity" in set(summary["beaten_by"]) - set(summary["baselines"])
    assert summary["baselines"]["model"]["recall_at_10"] < 0.5
    assert summary["verdict"].endswith("The model could not beat it, so that rule is served.")

    buyers = partners_in(rows[:, 1::-1], directed=True)
    offers = list(job.links("user:3", k=500))
    degrees = [len(buyers[item.removeprefix("item:")]) for item in offers]
    assert degrees == sorted(degrees, reverse=True)
    (evidence,) = job.explain(["user:3", offers[0]])["explanations"][0]["evidence"]
    assert (evidence["feature"], evidence["value"]) == ("target_degree", degrees[0])


def test_a_model_follows_the_fashion_of_a_newer_graph(api, purchases):
    newcomer = [[999, USERS, NEXT_PURCHASES[-1, 2]]]
    newer = upload(api, np.vstack([PURCHASES, NEXT_PURCHASES[:150], newcomer]), **TWO_SIDES)
    applied = forecast(api, newer, model=purchases.job)
    new_fields = {name: applied.summary[name] for name in ("verdict", "drift")}
    assert applied.summary == purchases.summary | {"from_model": True, **new_fields}
    assert (applied.summary["drift"]["refit"], applied.summary["drift"]["links_kept"]) == (False, 1)
    assert applied.summary["verdict"].startswith("The model was trained on an earlier graph")
    assert set(applied.links("user:999", k=3)) < {f"item:{USERS + item}" for item in range(70, 80)}
    assert forecast(api, purchases.graph, model=applied.job).table() == purchases.table()


def test_a_model_refuses_a_graph_that_was_read_in_another_way(api, clubs, follows, purchases):
    untimed = api.upload(as_csv(CLUBS[:, :2]))["id"]
    rated = as_csv(np.insert(CLUBS, 2, 5, axis=1), "source,target,stars,time")
    weighted = api.upload(rated, time_column="time", weight_column="stars")["id"]
    for model, graph, reason in [
        (clubs, untimed, "Read this one with `time_column` too"),
        (clubs, upload(api, CLUBS * [1, 1, 0] + [0, 0, START]), "events have the same time"),
        (clubs, follows.graph, "read without `directed`"),
        (follows, clubs.graph, "read with `directed`"),
        (purchases, clubs.graph, "read with `source_type` and `target_type`"),
        (clubs, weighted, "read without `weight_column`"),
    ]:
        assert reason in refusal(api.try_job(graph, kind="links", model=model.job), 422)
    assert "horizon_days" in refusal(api.try_job(clubs.graph, kind="links", model=clubs.job, horizon_days=30), 422)


def test_an_untimed_model_finds_the_missing_links_of_a_timed_graph(api):
    rows = club_events(300, clubs=3, members=15)
    untimed = forecast(api, api.upload(as_csv(rows[:, :2]))["id"])
    applied = forecast(api, upload(api, rows), model=untimed.job)
    assert (applied.summary["split"], applied.table()) == ("random", untimed.table())


def only_newcomers():
    """Every event brings a new node, so no link forms between two known ones."""
    newcomers = np.arange(1, 250)
    return np.column_stack([newcomers // 3, newcomers, START + HOUR * newcomers])


@pytest.mark.parametrize(
    ("rows", "reason"),
    [(CLUBS[:150], "There are 150 events"), (CLUBS[:300] * [1, 1, 0] + [0, 0, START], "Every event has the same time")],
    ids=["short history", "single time"],
)
def test_a_history_that_cannot_be_cut_falls_back_unless_a_forecast_was_asked_for(api, rows, reason):
    graph = upload(api, rows)
    summary = forecast(api, graph).summary
    (warning,) = summary["warnings"]
    assert (summary["split"], warning.startswith(reason), "the times were ignored" in warning) == ("random", True, True)
    assert "no forecast;" in summary["verdict"]
    for option, value in {"repeats": True, "horizon_days": 7}.items():
        detail = refusal(api.try_job(graph, kind="links", **{option: value}), 422)
        assert reason in detail
        assert f"no forecast, which `{option}` asks for" in detail


def test_a_history_of_newcomers_alone_has_nothing_to_learn_from(api):
    graph, reason = upload(api, only_newcomers()), "Too few links form between nodes that are already known"
    summary = forecast(api, graph).summary
    assert (summary["split"], summary["warnings"][0].startswith(reason)) == ("random", True)
    assert reason in api.failure(graph, kind="links", horizon_days=1)


@pytest.mark.parametrize("option", [{"horizon_days": 7}, {"repeats": True}])
def test_the_options_of_a_forecast_need_times(api, clubs, option):
    untimed = api.upload(events_csv(CLUBS))["id"]
    assert "Read this one with `time_column`" in refusal(api.try_job(untimed, kind="links", **option), 422)
    assert "Leave out `protocol`" in refusal(api.try_job(clubs.graph, kind="links", protocol="paper", **option), 422)


@pytest.mark.parametrize("days", [0, -1, 1e6])
def test_a_horizon_out_of_range_is_refused(api, clubs, days):
    assert "horizon_days" in refusal(api.try_job(clubs.graph, kind="links", horizon_days=days), 422)


def test_only_the_seed_matters_and_not_the_order_of_rows_or_self_loops(api):
    """With dates for times, so that most events tie, and with a hub and repeated rows."""
    rows = club_events(400, clubs=3, members=15)
    rows[::4, 0] = 999
    dated = [(source, target, moment(time)[:10]) for source, target, time in [*rows, *rows[::3]]]
    reordered = [(target, source, day) for source, target, day in reversed(dated)] + [(7, 7, "2030-01-01")]
    first, again = (forecast(api, upload(api, rows), seed=5) for rows in (dated, reordered))
    assert (first.summary["split"], first.summary["horizon_days"] % 1) == ("time", 0)
    assert (again.summary, again.table()) == (first.summary, first.table())
    assert forecast(api, first.graph, seed=6).table() != first.table()
