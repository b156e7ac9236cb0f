"""A visitor for each session of a web log."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.errors import InputError
from honestone.estimators.embedders import HONE, OnEmbedding
from honestone.estimators.ids import UserIds
from honestone.estimators.inputs import read_graph
from honestone.numerics.arrays import Floats
from honestone.runtime.progress import Progress
from honestone.tasks.stitching import example
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.serving import Stitched
from honestone.tasks.stitching.sessions import log_of
from honestone.tasks.stitching.stitch import stitch


@dataclass(kw_only=True, eq=False, repr=False)
class Stitcher(OnEmbedding):
    """Join sessions into visitors, keeping `min_precision`. The embedding is `HONE()` by default.

    `summary_["verdict"]` says what was joined and how far to trust it.
    """

    min_precision: float = StitchOptions().min_precision
    lookback_days: float = StitchOptions().lookback_days

    def _compute(
        self, graph: Graph, progress: Progress, fitted: Result | None, previous: "Stitcher | None" = None
    ) -> Result:
        if not isinstance(previous, Stitcher | None):
            raise InputError("`previous` is the fitted Stitcher of the log before.")
        options = StitchOptions(min_precision=self.min_precision, lookback_days=self.lookback_days)
        memory = previous._result.index["memory"] if previous else None
        return stitch(graph, options, self._method(HONE), progress, fitted.model if fitted else None, memory)

    def fit(self, graph: Any, y: None = None, *, previous: Self | None = None, **read_options: Any) -> Self:
        """`graph` is a log. The visitors of `previous`, the stitcher of the log before, keep their ids."""
        return self._run(read_graph(graph, **read_options), None, previous=previous)

    def apply(self, graph: Any, *, previous: Self | None = None, **read_options: Any) -> Self:
        """A copy that holds another log's visitors, found with no training."""
        return self._applied(read_graph(graph, **read_options), previous=previous)

    @property
    def visitors_(self) -> pd.Series:
        """Each session's visitor, indexed by session."""
        return self.table("visitors").set_index("session")["visitor"]

    def fit_predict(self, graph: Any, y: None = None, **options: Any) -> pd.Series:
        return self.fit(graph, **options).visitors_

    def visitor(self, session: Hashable) -> dict[str, Any]:
        """The session's visitor, its other sessions, and why they were joined. Ids are given as text."""
        return self._stitched.visitor(int(self._sessions.locate([session], "session")[0]))

    def score_pairs(self, pairs: Any) -> Floats:
        """The probability that each pair of sessions is one person's."""
        return self._stitched.score(self._sessions.locate_pairs(pairs, "session"))

    @property
    def _stitched(self) -> Stitched:
        return Stitched(self._given.graph, self._result)

    @property
    def _sessions(self) -> UserIds:
        return self._given.session_ids or UserIds.of(log_of(self._given.graph).ids)


def example_log(people: int = 1500, seed: int = 0) -> pd.DataFrame:
    """A month of a generated shop's events: `time`, `session`, `user`, `ip`, `user_agent`, `cookie` and `page`."""
    events: pd.DataFrame = example.example_log(people, seed)[0].to_pandas()
    return events
