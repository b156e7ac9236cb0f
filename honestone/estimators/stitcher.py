"""A visitor for each session of a web log."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from honestone.data.result import Result
from honestone.errors import OptionError
from honestone.estimators.embedders import OnEmbedding
from honestone.estimators.ids import UserIds
from honestone.estimators.inputs import read_graph
from honestone.estimators.labelling import Labeller
from honestone.numerics.arrays import Floats
from honestone.tasks import KINDS
from honestone.tasks.stitching import generated_log
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.serving import Stitched
from honestone.tasks.stitching.sessions import log_of


@dataclass(kw_only=True, eq=False, repr=False)
class Stitcher(OnEmbedding):
    """Join a web log's sessions into visitors, at a precision that you choose.

    Parameters
    ----------
    min_precision : float
        Of the pairs of sessions that are joined, the share that must be one person's.
    lookback_days : float
        A visitor who is not seen for longer than this is forgotten.
    embedding : HONERole, HONE or GraphSTONE, optional
        An unfitted estimator, whose vectors are among the model's features. By default, `HONE()`.
    seed : int
        The same log, parameters and seed give the same result. If it is not given, the embedding's is used.
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    visitors_ : pandas.Series
        Each session's visitor, indexed by session.
    summary_ : dict
        Its `verdict` says what was joined, and how far to trust it.

    Examples
    --------
    >>> log = pd.DataFrame({"session": ["s1", "s2", "s3"], "cookie": ["a", "a", "b"]})
    >>> visitors = Stitcher().fit_predict(log, session_column="session")
    >>> visitors["s1"] == visitors["s2"] != visitors["s3"]
    True
    """

    min_precision: float = StitchOptions().min_precision
    lookback_days: float = StitchOptions().lookback_days

    _kind = KINDS["stitch"]

    def fit(self, graph: Any, y: None = None, *, previous: Self | None = None, **read_options: Any) -> Self:
        """`graph` is a log. The visitors of `previous`, the stitcher of the log before, keep their ids."""
        return self._fit(read_graph(graph, **read_options), previous=_result_of(previous))

    def apply(self, graph: Any, *, previous: Self | None = None, **read_options: Any) -> Self:
        """A copy that holds another log's visitors, found with no training."""
        return self._applied(read_graph(graph, **read_options), previous=_result_of(previous))

    @property
    def visitors_(self) -> pd.Series:
        return self.table("visitors").set_index("session")["visitor"]

    def fit_predict(self, graph: Any, y: None = None, **options: Any) -> pd.Series:
        return self.fit(graph, **options).visitors_

    def label(self, events: Any, **read_options: Any) -> pd.DataFrame:
        """The log's own rows, from a table or a path, each with its `visitor`. No row is lost, whatever its ids."""
        return self._labeller(read_options).frame(events)

    def _labeller(self, read_options: dict[str, Any]) -> Labeller:
        return Labeller(log_of(self._fitted.input.graph), self._fitted.result, read_options)

    def visitor(self, session: Hashable) -> dict[str, Any]:
        """The session's visitor, its other sessions, and why they were joined. Ids are given as text."""
        return self._stitched.visitor(int(self._sessions.locate([session], "session")[0])).model_dump()

    def score_pairs(self, pairs: Any) -> Floats:
        """The probability that each pair of sessions is one person's."""
        return self._stitched.score(self._sessions.locate_pairs(pairs, "session"))

    @property
    def _stitched(self) -> Stitched:
        return Stitched(self._fitted.input.graph, self._fitted.result)

    @property
    def _sessions(self) -> UserIds:
        return self._fitted.input.session_ids or UserIds.of(log_of(self._fitted.input.graph).ids)


def example_log(people: int = 1500, seed: int = 0) -> pd.DataFrame:
    """A month of a generated shop's events, to try stitching on.

    Examples
    --------
    >>> example_log(people=10).columns.tolist()
    ['time', 'session', 'user', 'ip', 'user_agent', 'cookie', 'page']
    """
    events: pd.DataFrame = generated_log.example_log(people, seed)[0].to_pandas()
    return events


def _result_of(previous: Stitcher | None) -> Result | None:
    if not isinstance(previous, Stitcher | None):
        raise OptionError("`previous` is the fitted Stitcher of the log before.")
    return previous._fitted.result if previous else None
