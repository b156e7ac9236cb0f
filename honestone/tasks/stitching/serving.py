"""Answer queries from a stitch result. Sessions are given by their positions among the log's ids."""

from typing import cast

import numpy as np
from pydantic import BaseModel, Field

from honestone.data.graph import Graph
from honestone.data.tables import Coded
from honestone.data.weblog import SESSION
from honestone.kernels.hashing import digest
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.explanations import Evidence, Explanation, strongest_evidence
from honestone.tasks.stitching.model import StitchResult
from honestone.tasks.stitching.robots import robot_flags, with_robot_scores
from honestone.tasks.stitching.sessions import is_one_person, log_of
from honestone.tasks.stitching.summary import REASONS, Reason

SHOWN_VALUES = 10
SHOWN_JOINS = 100
COMPARED_SESSIONS = 32  # of a likely person, for the values that they share
SHOWN_SESSIONS = 10_000


class Join(BaseModel):
    session: str
    other_session: str | None = Field(description="Null for a session of an earlier log.")
    reason: Reason
    score: float = Field(description="For a person, their probability. For the model, the mean over the pairs made.")
    evidence: list[Evidence]
    shared: list[str] = Field(description="Up to ten values that both have, rarest first.")


class LikelyPerson(BaseModel):
    person: str | None = Field(description="The login. Null if only a result of format 1 saw it.")
    visitor: str
    probability: float
    evidence: list[Evidence]
    shared: list[str] = Field(description="Up to ten values that the person's sessions in this log have too.")


class Visitor(BaseModel):
    session: str
    visitor: str
    person: str | None = Field(description="Its login.")
    known: bool = Field(description="Whether someone logged in to one of its sessions.")
    robot: bool = Field(description="Whether this session is a crawler's or a script's.")
    size: int = Field(description="Its sessions in this log.")
    sessions: list[str] = Field(description=f"In order of time, at most {SHOWN_SESSIONS}.")
    joins: list[Join] = Field(description=f"This session's own first, at most {SHOWN_JOINS}.")
    likely_people: list[LikelyPerson] = Field(description="If this session is anonymous, whether or not it was joined.")


class Stitched:
    def __init__(self, graph: Graph, result: StitchResult) -> None:
        self.ids = log_of(graph).ids
        self._graph, self._result, self._index = graph, result, result.index
        self._scorer, self._features = result.model.scorer, result.index.pair_features
        self._visitors = result.column("visitors", "visitor")

    @property
    def has_model(self) -> bool:
        return self._scorer is not None

    def score(self, pairs: Ints) -> Floats:
        """Two logins settle a pair. With no model, any other pair is 1 if it was joined and 0 if not."""
        places = np.sort(self._index.places[pairs], axis=1)
        joined = self._same_visitor(pairs)
        scores = joined.astype(float)
        if self._scorer and self._features:
            scores = self._scorer.score(self._features, places)
        if self._result.model.policy.taught_by == "identifier":  # such a model does not see the identifier
            scores[joined] = 1
        scores = with_robot_scores(scores, pairs, joined, log_of(self._graph))
        people = self._index.people[places]
        scores = np.where(is_one_person(people).all(axis=1), people[:, 0] == people[:, 1], scores)
        return np.where(pairs[:, 0] == pairs[:, 1], 1, scores)

    def explain(self, pairs: Ints) -> list[Explanation]:
        return [
            Explanation(linked=linked, evidence=self._evidence(self._index.places[pair]), shared=self._shared(*pair))
            for pair, linked in zip(pairs, self._same_visitor(pairs).tolist(), strict=True)
        ]

    def visitor(self, session: int) -> Visitor:
        column, visitor = self._result.column, self._visitors[session]
        members = self._index.members[self._index.starts[visitor] : self._index.starts[visitor + 1]]
        matches = np.arange(*np.searchsorted(column("matches", "visitor"), [visitor, visitor + 1]))
        ends = np.column_stack([column("matches", end)[matches] for end in ("session", "other_session")])
        has_session = (ends == session).any(axis=1)
        shown_matches = np.concatenate([matches[has_session], matches[~has_session]])[:SHOWN_JOINS]
        return Visitor(
            session=self.ids[session],
            visitor=self._result.text("visitors", "visitor", session),
            person=self._login_of(members),
            likely_people=self._likely_people(session),
            known=bool(column("visitors", "known")[session]),
            robot=bool(robot_flags(log_of(self._graph))[session]),
            size=len(members),
            sessions=[self.ids[member] for member in members[:SHOWN_SESSIONS]],
            joins=[self._join(match) for match in shown_matches],
        )

    def first_session(self, visitor: str | None, login: str | None) -> int | None:
        """Of the visitor with this id, or else this login. None if it has no session in this log."""
        if visitor is not None:
            code = self._coded("visitors", "visitor").names.find(visitor.strip())
        else:
            logins = self._logins
            login_code = logins.names.find(str(login).strip())
            sessions = np.flatnonzero(logins.codes == login_code)
            code = self._visitors[sessions[0]] if len(sessions) else None
        if code is None or self._index.starts[code] == self._index.starts[code + 1]:  # a retired id has no sessions
            return None
        return int(self._index.members[self._index.starts[code]])

    @property
    def _logins(self) -> Coded:
        """Of each session's visitor. A result of format 1 has only each session's own."""
        has_column = "person" in self._result.tables["visitors"]
        return self._coded("visitors", "person") if has_column else log_of(self._graph).people

    def _login_of(self, members: Ints) -> str | None:
        return self._logins.text(members[self._logins.codes[members].argmax()])

    def _coded(self, table: str, name: str) -> Coded:
        return cast(Coded, self._result.tables[table][name])

    def _likely_people(self, session: int) -> list[LikelyPerson]:
        """The table has the probabilities. The evidence is computed again."""
        directory, model = self._index.directory, self._result.model.people
        if directory is None or model is None or self._features is None:
            return []
        rows = range(*np.searchsorted(self._result.column("likely_people", "session"), [session, session + 1]))
        explained = model.ranker.explain(directory, self._features.profiles, self._index.places[session], len(rows))
        return [
            LikelyPerson(
                person=self._coded("likely_people", "person").text(row),
                visitor=self._result.text("likely_people", "visitor", row),
                probability=float(self._result.column("likely_people", "probability")[row]),
                evidence=evidence,
                shared=self._shared_with_person(session, directory.sessions_of(person)),
            )
            for row, (person, evidence) in zip(rows, explained, strict=True)
        ]

    def _shared_with_person(self, session: int, places: Ints) -> list[str]:
        nearest = places[np.argsort(abs(places - self._index.places[session]), kind="stable")[:COMPARED_SESSIONS]]
        others = cast(Ints, self._index.positions)[nearest]
        their_values = [self._value_nodes(other) for other in others[others >= 0]]
        own_values = self._value_nodes(session)
        return self._rarest(own_values[np.isin(own_values, np.concatenate([[], *their_values]))])

    def _join(self, match: int) -> Join:
        """From a row of the `matches` table."""
        column = self._result.column
        session, other = column("matches", "session")[match], column("matches", "other_session")[match]
        reason = REASONS[column("matches", "reason")[match]]
        other_is_in_log = other >= 0
        return Join(
            session=self.ids[session],
            other_session=self.ids[other] if other_is_in_log else None,
            reason=reason,
            score=float(column("matches", "score")[match]),
            evidence=self._evidence(self._index.matched[match]) if reason == "model" else [],
            shared=self._shared(session, other) if other_is_in_log else self._shared_with_earlier(session, match),
        )

    def _same_visitor(self, pairs: Ints) -> Flags:
        return self._visitors[pairs[:, 0]] == self._visitors[pairs[:, 1]]  # type: ignore[no-any-return]

    def _evidence(self, places: Ints) -> list[Evidence]:
        if self._scorer is None or self._features is None:
            return []
        row = self._features.compute(np.sort(places)[None])[0]
        contributions = self._scorer.contributions(row, self._features.folds[places.min()])
        return strongest_evidence(self._features.names, row, contributions)

    def _shared(self, session: int, other: int) -> list[str]:
        return self._rarest(np.intersect1d(self._value_nodes(session), self._value_nodes(other)))

    def _shared_with_earlier(self, session: int, match: int) -> list[str]:
        """Only the digests of an earlier session's values are kept, so this session's values are hashed to compare."""
        nodes, ids, earlier = self._value_nodes(session), self._graph.ids, self._index.earlier
        digests = [digest(ids.text, ids.offsets[node : node + 2])[0] for node in nodes]
        earlier_digests = earlier.values[earlier.indptr[match] : earlier.indptr[match + 1]]
        return self._rarest(nodes[np.isin(digests, earlier_digests)])

    def _value_nodes(self, session: int) -> Ints:
        return self._graph.neighbours(self._graph.of_type(SESSION).start + session)

    def _rarest(self, nodes: Ints) -> list[str]:
        degrees = self._graph.indptr[nodes + 1] - self._graph.indptr[nodes]
        return [self._graph.ids[node] for node in nodes[np.argsort(degrees, kind="stable")[:SHOWN_VALUES]]]
