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
from honestone.embeddings.methods import MethodOptions
from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Ints
from honestone.runtime.progress import Progress, silent
from honestone.tasks.stitching.examples import Answers
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.vectors import session_vectors

MOST_PAIRS = 50_000
FEWEST_PEOPLE = 4


def paper_protocol(graph: Graph, options: MethodOptions, progress: Progress = silent) -> Result:
    """Half of the known people train the classifier, and the other half are scored."""
    sessions, rng = Sessions.of(graph, clock=0), np.random.default_rng(options.seed)
    answers = Answers.of(sessions.people)
    if answers.returning < FEWEST_PEOPLE:
        raise InputError(f"The paper's protocol needs {FEWEST_PEOPLE} known people with two sessions or more.")
    progress("embedding")
    profiles = Profiles.of(sessions, dict.fromkeys(sessions.attributes, np.inf))
    vectors, folds = session_vectors(profiles, options), answers.folds(2, rng)

    def balanced(fold: int) -> tuple[Ints, Flags]:
        same, apart, _ = Answers.of((answers.people.astype(np.int64) + 1) * (folds == fold) * 3).draw(MOST_PAIRS, rng)
        return np.vstack([same, apart[: len(same)]]), np.arange(len(same) + len(apart[: len(same)])) < len(same)

    progress("evaluating")
    (training, answer), (pairs, true) = balanced(0), balanced(1)
    classifier = make_pipeline(StandardScaler(), LogisticRegression(C=0.03, solver="newton-cholesky"))
    classifier.fit(vectors[training].mean(axis=1, dtype=np.float64), answer)
    scores = classifier.decision_function(vectors[pairs].mean(axis=1, dtype=np.float64))
    figures = precision_recall_fscore_support(true, scores > 0, average="binary", zero_division=0)
    found = dict(zip(("precision", "recall", "f1", "auc"), (*figures[:3], roc_auc_score(true, scores)), strict=True))
    matrix = profiles.matrix
    baseline = roc_auc_score(true, (matrix[pairs[:, 0]] * matrix[pairs[:, 1]]).sum(axis=1))
    summary = {name: round(float(value), 4) for name, value in found.items()}
    return Result(summary | {"pairs": len(pairs), "baselines": {"tf_idf_cosine": {"auc": round(baseline, 4)}}}, {})
