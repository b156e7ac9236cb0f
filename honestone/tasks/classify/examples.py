"""The labelled nodes, and how a model's scores stand for their classes."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import expit, log_expit, log_softmax, logit, softmax

from honestone.data.graph import Labels
from honestone.numerics.arrays import Array, Flags, Floats, Ints


@dataclass(frozen=True)
class Classes:
    """A model has an *output* for each class, except that two exclusive classes share one: the second's log odds."""

    names: list[str]
    exclusive: bool  # whether each node has exactly one class

    @property
    def is_binary(self) -> bool:
        return self.exclusive and len(self.names) == 2

    @property
    def compete(self) -> bool:
        """Whether the outputs go through one softmax, and not a sigmoid each."""
        return self.exclusive and not self.is_binary

    @property
    def output_names(self) -> list[str]:
        return self.names[1:] if self.is_binary else self.names

    def outputs(self, by_class: Array) -> Array:
        return by_class[:, 1:] if self.is_binary else by_class

    def base_scores(self, targets: Flags) -> Floats:
        """The scores of a model that knows only how common each output is."""
        shares = (targets.sum(axis=0) + 0.5) / (len(targets) + 1)
        return np.log(shares) if self.compete else logit(shares)  # type: ignore[no-any-return]

    def loss(self, scores: Floats, targets: Flags) -> tuple[float, Floats]:
        """The summed cross-entropy, and its gradient by the scores."""
        if self.compete:
            logs = log_softmax(scores, axis=1)
            return -float(logs[targets].sum(dtype=np.float64)), np.exp(logs) - targets
        return -float(log_expit(np.where(targets, scores, -scores)).sum(dtype=np.float64)), expit(scores) - targets

    def probabilities(self, scores: Floats) -> Floats:
        """A column for each class."""
        if self.compete:
            return softmax(scores, axis=1)
        return expit(np.hstack([-scores, scores]) if self.is_binary else scores)

    def decide(self, probabilities: Floats) -> Flags:
        """A row of flags for each node: its likeliest class, or every class that is likelier than not."""
        if self.exclusive:
            return np.arange(probabilities.shape[1]) == probabilities.argmax(axis=1, keepdims=True)  # type: ignore[no-any-return]
        return probabilities > 0.5


@dataclass(frozen=True)
class Examples:
    classes: Classes
    nodes: Ints  # sorted
    flags: Flags  # a row for each of `nodes`, and a column for each class

    @classmethod
    def of(cls, labels: Labels) -> Self:
        values = labels.values
        flags = values.astype(bool) if values.ndim == 2 else values[:, None] == np.arange(len(labels.classes))
        return cls(Classes(labels.classes, bool((flags.sum(axis=1) == 1).all())), labels.nodes, flags)

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, rows: Ints | Flags) -> Self:
        return replace(self, nodes=self.nodes[rows], flags=self.flags[rows])

    @property
    def targets(self) -> Flags:
        """A column for each output."""
        return self.classes.outputs(self.flags)

    @property
    def counts(self) -> Ints:
        return self.flags.sum(axis=0)  # type: ignore[no-any-return]

    def rows_of(self, nodes: Ints) -> Ints:
        """The rows of those of these nodes that are labelled."""
        rows = np.searchsorted(self.nodes, nodes).clip(max=len(self) - 1)
        return rows[self.nodes[rows] == nodes]  # type: ignore[no-any-return]

    def in_terms_of(self, classes: Classes) -> Self:
        """With a column for each of these classes. A class that is not among them is dropped."""
        column_of = {name: column for column, name in enumerate(self.classes.names)}
        padded = np.pad(self.flags, [(0, 0), (0, 1)])
        return replace(self, classes=classes, flags=padded[:, [column_of.get(name, -1) for name in classes.names]])
