"""Answer queries from a stored stitch result. Sessions are given by their positions among the log's ids."""

from typing import Any

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.weblog import SESSION
from honestone.kernels.hashing import digest
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.explanations import strongest_evidence
from honestone.tasks.stitching.scorer import Scene, Scorer
from honestone.tasks.stitching.sessions import SEVERAL, log_of
from honestone.tasks.stitching.visitors import REASONS

SHOWN_VALUES = 10
SHOWN_JOINS = 100
SHOWN_SESSIONS = 10_000


class Stitched:
    def __init__(self, graph: Graph, result: Result) -> None:
        self._graph, self._result, self.ids = graph, result, log_of(graph).ids
        self._places, self._visitors = result.index["places"], result.column("visitors", "visitor")
        self._model = None
        if result.model["scorer"]:
            self._model = Scorer.restored(result.model["scorer"]), Scene.restored(result.index["scene"])

    @property
    def has_model(self) -> bool:
        return self._model is not None

    def score(self, pairs: Ints) -> Floats:
        """Logins settle a pair. With no model, any other is 1 if it was joined and 0 if not."""
        places = np.sort(self._places[pairs], axis=1)
        joined = self._visitors[pairs[:, 0]] == self._visitors[pairs[:, 1]]
        scores = self._model[0].score(self._model[1], places) if self._model else joined.astype(float)
        if self._result.model["policy"]["taught_by"] == "identifier":
            scores[joined] = 1
        one, other = self._result.index["people"][places].T
        known = (one != 0) & (other != 0) & (one != SEVERAL) & (other != SEVERAL)
        return np.where(pairs[:, 0] == pairs[:, 1], 1, np.where(known, one == other, scores))

    def explain(self, pairs: Ints) -> list[dict[str, Any]]:
        joined = (self._visitors[pairs[:, 0]] == self._visitors[pairs[:, 1]]).tolist()
        return [
            {"linked": linked, "evidence": self._evidence(self._places[pair]), "shared": self._shared(*pair)}
            for pair, linked in zip(pairs, joined, strict=True)
        ]

    def visitor(self, session: int) -> dict[str, Any]:
        index, column, visitor = self._result.index, self._result.column, self._visitors[session]
        members = index["members"][index["starts"][visitor] : index["starts"][visitor + 1]]
        rows = np.arange(*np.searchsorted(column("matches", "visitor"), [visitor, visitor + 1]))
        pairs = np.column_stack([column("matches", end)[rows] for end in ("session", "other_session")])
        own_first = np.argsort((pairs != session).all(axis=1), kind="stable")[:SHOWN_JOINS]
        joins = [
            {
                "session": self.ids[pair[0]],
                "other_session": self.ids[pair[1]] if pair[1] >= 0 else None,
                "reason": REASONS[column("matches", "reason")[row]],
                "score": float(column("matches", "score")[row]),
                "evidence": self._evidence(index["matched"][row])
                if REASONS[column("matches", "reason")[row]] == "model"
                else [],
                "shared": self._shared(*pair) if pair[1] >= 0 else self._shared_with_earlier(pair[0], row),
            }
            for row, pair in zip(rows[own_first], pairs[own_first], strict=True)
        ]
        return {
            "session": self.ids[session],
            "visitor": self._result.text("visitors", "visitor", session),
            "known": bool(column("visitors", "known")[session]),
            "size": len(members),
            "sessions": [self.ids[member] for member in members[:SHOWN_SESSIONS]],
            "joins": joins,
        }

    def _evidence(self, places: Ints) -> list[dict[str, Any]]:
        if self._model is None:
            return []
        scorer, scene = self._model
        features = scene.features(np.sort(places)[None])[0]
        return strongest_evidence(scene.names, features, scorer.effects(features, scene.folds[places.min()]))

    def _shared(self, one: int, other: int) -> list[str]:
        return self._rarest(np.intersect1d(self._values(one), self._values(other)))

    def _shared_with_earlier(self, session: int, match: int) -> list[str]:
        own, ids, earlier = self._values(session), self._graph.ids, self._result.index["earlier"]
        digests = [digest(ids.text, ids.offsets[node : node + 2])[0] for node in own]
        return self._rarest(own[np.isin(digests, earlier["values"][slice(*earlier["indptr"][match : match + 2])])])

    def _values(self, session: int) -> Ints:
        return self._graph.neighbours(self._graph.of_type(SESSION).start + session)

    def _rarest(self, values: Ints) -> list[str]:
        spread = self._graph.indptr[values + 1] - self._graph.indptr[values]
        return [self._graph.ids[value] for value in values[np.argsort(spread, kind="stable")[:SHOWN_VALUES]]]
