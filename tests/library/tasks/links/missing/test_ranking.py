import networkx as nx
import numpy as np
import pytest

from honestone.tasks.links.missing.ranking import RankingLists, draw_ranking_lists
from honestone.tasks.links.missing.split import split_edges
from honestone.tasks.links.missing.summary import LinksQuality
from honestone.tasks.links.missing.verdict import better_baselines, write_verdict
from tests.support.graphs import from_networkx


def one_list(weights):
    return RankingLists(np.zeros((len(weights), 2), np.int32), np.array(weights, float), np.array([len(weights)]))


def adjacency(graph):
    matrix = np.zeros((graph.node_count, graph.node_count), np.float32)
    matrix[graph.rows, graph.indices] = 1
    return matrix


def test_ties_share_their_ranks_and_a_rival_counts_by_its_weight():
    assert one_list([1] * 4).mrr_and_hits_at_10(np.array([1, 2, 1, 0])) == pytest.approx(((1 / 2 + 1 / 3) / 2, 1))
    assert one_list([1] * 40).mrr_and_hits_at_10(np.zeros(40))[1] == 0.25
    assert one_list([1, 10, 99]).mrr_and_hits_at_10(np.array([1, 2, 0])) == pytest.approx((1 / 11, 0))


@pytest.mark.parametrize("score", ["common neighbours", "no common neighbour", "degree product"])
def test_sampled_rivals_give_the_figures_of_all_rivals(score):
    rng = np.random.default_rng(0)
    split = split_edges(from_networkx(nx.powerlaw_cluster_graph(1500, 2, 0.4, seed=0)), 1, 0, rng)
    visible, degrees = adjacency(split.visible), split.visible.degrees
    common = visible @ visible
    scores = {"common neighbours": common, "no common neighbour": -common, "degree product": np.outer(degrees, degrees)}
    rankings = draw_ranking_lists(split, rng)

    is_rival = (adjacency(split.whole) + np.eye(1500) == 0) & (degrees > 0)
    figures, rival_counts = [], []
    for source, target in rankings.pairs[np.cumsum(rankings.lengths) - rankings.lengths]:
        edge, rivals = scores[score][source, target], scores[score][source, is_rival[source]]
        ranks = np.arange((rivals > edge).sum(), (rivals >= edge).sum() + 1) + 1
        figures.append([(1 / ranks).mean(), (ranks <= 10).mean()])
        rival_counts.append(len(rivals))

    assert len(figures) == (degrees[split.held_out] > 0).all(axis=1).sum()
    assert rankings.mean_rivals == pytest.approx(np.mean(rival_counts), rel=0.01)
    estimated = rankings.mrr_and_hits_at_10(scores[score][*rankings.pairs.T])
    assert estimated == pytest.approx(np.mean(figures, axis=0), abs=0.005)


def test_a_baseline_that_wins_on_any_measure_is_named():
    def quality(auc, mrr, hits_at_10):
        return LinksQuality(auc=auc, average_precision=0.5, mrr=mrr, hits_at_10=hits_at_10)

    model = quality(0.9, 0.2, 0.4)
    wins = better_baselines(model, {"tie": model, "hits": quality(0.5, 0.1, 0.5), "two": quality(0.95, 0.3, 0.1)})
    assert wins == {"hits": ["Hits@10"], "two": ["AUC", "MRR"]}
    assert write_verdict(wins).endswith("; `hits` did better on Hits@10; `two` did better on AUC and MRR.")
    unranked = better_baselines(quality(0.9, None, None), {"worse": quality(0.8, None, None)})
    assert write_verdict(unranked).endswith("; no baseline did better.")
