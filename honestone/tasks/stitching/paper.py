"""Section 4.4 of the HONE paper: classify balanced pairs of sessions by the mean of their two vectors.

Balanced pairs say little about precision at the real base rate. This is here for comparison.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.options import MethodOptions
from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Ints
from honestone.runtime.progress import Progress, silent
from honestone.tasks.stitching.labels import PersonLabels
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.summary import StitchPaperBaseline, StitchPaperSummary
from honestone.tasks.stitching.vectors import session_vectors

MAX_TRUE_PAIRS = 50_000
MIN_PEOPLE = 4


def paper_protocol(
    graph: Graph, embedding_options: MethodOptions, progress: Progress = silent
) -> Result[StitchPaperSummary, None, None]:
    """Half of the known people train the classifier, and the other half are scored."""
    sessions, rng = Sessions.of(graph, default_time=0), np.random.default_rng(embedding_options.seed)
    logins = PersonLabels.of(sessions.people)
    if logins.returning_count < MIN_PEOPLE:
        raise InputError(f"The paper's protocol needs {MIN_PEOPLE} known people with two sessions or more.")
    progress("embedding")
    profiles = Profiles.of(sessions, limits=dict.fromkeys(sessions.attributes, np.inf))
    vectors = session_vectors(profiles, embedding_options)

    progress("evaluating")
    folds = logins.folds(2, rng)
    train_pairs, train_is_true = _balanced_pairs(logins.keep_only(folds == 0), rng)
    test_pairs, is_true = _balanced_pairs(logins.keep_only(folds == 1), rng)
    classifier = make_pipeline(StandardScaler(), LogisticRegression(C=0.03, solver="newton-cholesky"))
    classifier.fit(vectors[train_pairs].mean(axis=1, dtype=np.float64), train_is_true)
    scores = classifier.decision_function(vectors[test_pairs].mean(axis=1, dtype=np.float64))
    precision, recall, f1, _ = precision_recall_fscore_support(is_true, scores > 0, average="binary", zero_division=0)
    tf_idf = profiles.matrix
    tf_idf_scores = (tf_idf[test_pairs[:, 0]] * tf_idf[test_pairs[:, 1]]).sum(axis=1)
    summary = StitchPaperSummary(
        precision=round(float(precision), 4),
        recall=round(float(recall), 4),
        f1=round(float(f1), 4),
        auc=round(float(roc_auc_score(is_true, scores)), 4),
        pairs=len(test_pairs),
        baselines={"tf_idf_cosine": StitchPaperBaseline(auc=round(roc_auc_score(is_true, tf_idf_scores), 4))},
    )
    return Result(summary, {}, None, None)


def _balanced_pairs(labels: PersonLabels, rng: np.random.Generator) -> tuple[Ints, Flags]:
    true_pairs, false_pairs, _ = labels.sample_pairs(MAX_TRUE_PAIRS, rng)
    pairs = np.vstack([true_pairs, false_pairs[: len(true_pairs)]])
    return pairs, np.arange(len(pairs)) < len(true_pairs)
