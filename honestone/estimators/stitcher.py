"""A visitor for each session of a web log."""

import os
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from honestone.data.result import Result
from honestone.errors import InputError, OptionError
from honestone.estimators.embedders import OnEmbedding
from honestone.estimators.ids import UserIds
from honestone.estimators.inputs import GraphInput, read_graph, read_ids
from honestone.estimators.labelling import Labeller
from honestone.numerics.arrays import Floats
from honestone.tasks import KINDS
from honestone.tasks.stitching import generated_log
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.serving import Stitched
from honestone.tasks.stitching.sessions import log_of
from honestone.tasks.task import Task


@dataclass(kw_only=True, eq=False, repr=False)
class Stitcher(OnEmbedding):
    """Join a web log's sessions into visitors, at a precision that you choose.

    Parameters
    ----------
    min_precision : float
        The share that must be right: of the sessions that are given to known people, and of the joined pairs.
    lookback_days : float
        A visitor who is not seen for longer than this is forgotten.
    use_embedding : bool
        Add the sessions' vectors to the model's features. Giving `embedding` turns it on.
    embedding : HONERole, HONE or GraphSTONE, optional
        An unfitted estimator, which makes those vectors. By default, `HONE()`.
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
    use_embedding: bool = StitchOptions().use_embedding

    _kind = KINDS["stitch"]

    def fit(
        self, graph: Any, y: None = None, *, previous: Self | None = None, forget: Any = None, **read_options: Any
    ) -> Self:
        """`graph` is a log. The visitors of `previous`, the stitcher of the log before, keep their ids.

        `forget` lists logins or visitor ids. Their visitors are erased from what is handed to the next log.
        """
        return self._fit(
            read_graph(graph, **read_options), previous=_result_of(previous), forget=read_ids("forget", forget)
        )

    def apply(self, graph: Any, *, previous: Self | None = None, forget: Any = None, **read_options: Any) -> Self:
        """A copy that holds another log's visitors, found with no training."""
        return self._applied(
            read_graph(graph, **read_options), previous=_result_of(previous), forget=read_ids("forget", forget)
        )

    @property
    def visitors_(self) -> pd.Series:
        return self.table("visitors").set_index("session")["visitor"]

    def fit_predict(self, graph: Any, y: None = None, **options: Any) -> pd.Series:
        return self.fit(graph, **options).visitors_

    def label(self, events: Any, **read_options: Any) -> pd.DataFrame:
        """The log's own rows, from a table or a path, each with its `visitor`. No row is lost, whatever its ids."""
        return Labeller(log_of(self._fitted.input.graph), self._fitted.result, read_options).frame(events)

    def visitor(self, session: Hashable = None, *, id: str | None = None, login: Hashable = None) -> dict[str, Any]:
        """A visitor, found by a session, its id or its login: its sessions, and why they were joined.

        For an anonymous session, `likely_people` has the likeliest logins. Ids are given as text.
        """
        if [session, id, login].count(None) != 2:
            raise OptionError("Give one of `session`, `id` and `login`.")
        if session is not None:
            return self._stitched.visitor(int(self._sessions.locate([session], "session")[0])).model_dump()
        found = self._stitched.first_session(id, None if login is None else str(login))
        if found is None:
            raise InputError(f"No visitor in this log has the {'id' if login is None else 'login'} {id or login!r}.")
        return self._stitched.visitor(found).model_dump()

    def score_pairs(self, pairs: Any, *, skip_unknown: bool = False) -> Floats:
        """The probability that each pair of sessions is one person's. With `skip_unknown`, an unknown id gives NaN."""
        return self._sessions.score_pairs(self._stitched.score, pairs, skip_unknown, "session")

    def _task(self, source: GraphInput, **inputs: Any) -> Task:
        # It is no parameter, since parameters are saved beside the digests.
        return super()._task(source, digest_secret=os.environ.get("HONESTONE_DIGEST_SECRET"), **inputs)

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
