import numpy as np

from honestone.tasks.stitching.labels import PersonLabels
from honestone.tasks.stitching.precision import PrecisionEstimator, caution_for, threshold_for_known


def test_a_false_pair_weighs_more_when_few_are_logged_in():
    """Three true pairs and one false one show. With half of the people known, a false pair is half as likely to."""
    people, pairs = [0, 0, 1, 1, 2, 2, 3, 4], np.array([[0, 1], [2, 3], [4, 5], [6, 7]], np.int32)
    quality = PrecisionEstimator(PersonLabels(np.array(people + [-1] * 8)), login_rate=1, seed=0).quality(pairs)
    # Of pairs that logins do not settle, a true one stands for 1 (unknown people) and a false one for 3.
    assert (quality.precision, quality.recall, quality.pairs) == (3 / (3 + 3), 1, 4)

    # Kept away from the known people, the false pair stands only for the one between two unknown people.
    careful = PrecisionEstimator(PersonLabels(np.array(people + [-1] * 8)), login_rate=1, seed=0).quality(
        pairs, to_known=pairs[:3]
    )
    assert careful.precision == 3 / (3 + 1)


def test_people_who_always_log_in_are_given_sessions_only_on_strong_evidence():
    assert threshold_for_known(0.5, caution_for(share=0.5, login_rate=1)) == round(20 / 21, 4)
    assert (
        threshold_for_known(0.5, caution_for(share=0.5, login_rate=0.5)) == 0.5
    )  # logging in then says nothing of who it is


def test_one_busy_bot_does_not_vouch_for_the_rest():
    people = np.array([0] * 100 + [*np.arange(1, 41).repeat(2)] + [-1] * 20)
    bot, others = [(0, session) for session in range(1, 100)], np.arange(100, 180).reshape(-1, 2)
    strangers = np.arange(100, 180, 2).reshape(-1, 2)
    quality = PrecisionEstimator(PersonLabels(people), login_rate=1, seed=0).quality(
        np.vstack([bot, others, strangers]).astype(np.int32)
    )
    assert quality.precision > 0.9
    assert quality.precision_interval[0] < 0.2
