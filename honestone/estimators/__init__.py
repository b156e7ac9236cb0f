"""The library's public face: estimators in scikit-learn's manner, which take and give the user's own ids."""

from honestone.estimators.anomalies import AnomalyDetector
from honestone.estimators.by_kind import load
from honestone.estimators.classifier import Classifier
from honestone.estimators.embedders import HONE, GraphSTONE, HONERole
from honestone.estimators.inputs import read_graph
from honestone.estimators.links import LinkPredictor
from honestone.estimators.motifs import count_motifs
from honestone.estimators.roles import Roles
from honestone.estimators.stitcher import Stitcher, example_log

__all__ = [
    "HONE",
    "AnomalyDetector",
    "Classifier",
    "GraphSTONE",
    "HONERole",
    "LinkPredictor",
    "Roles",
    "Stitcher",
    "count_motifs",
    "example_log",
    "load",
    "read_graph",
]
