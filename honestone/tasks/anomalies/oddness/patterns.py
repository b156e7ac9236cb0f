"""One node's signs of oddness as named patterns, each with a sentence and the other nodes that are in it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from honestone.data.ego import Ego
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.parsed import iso_time
from honestone.tasks.anomalies.oddness.peers import position_of_type
from honestone.tasks.anomalies.oddness.score import Oddness, OddnessModel, Sign
from honestone.tasks.anomalies.oddness.traits import TRAITS
from honestone.tasks.anomalies.summary import Pattern, PatternName
from honestone.tasks.node_inputs.phrases import as_date, as_duration, as_number, as_share
from honestone.tasks.words import MAX_NAMED, counted, some_of

MAX_LISTED = 100  # nodes in a pattern
SAMPLED_NEIGHBOURS = 1000  # whose features are read to name the one that differs most
NO_NODES = np.zeros(0, np.int32)


@dataclass(frozen=True)
class NodePatterns:
    ego: Ego
    model: OddnessModel
    oddness: Oddness
    row: int  # the node's place in the arrays of `oddness`
    first_entry: int

    def by_sign(self) -> dict[Sign, Pattern]:
        """The most prominent first."""
        describers: dict[Sign, Callable[[], Pattern]] = {
            "group": self._group,
            "strangers": self._strangers,
            "obscure_neighbours": self._obscure_neighbours,
            "burst": self._burst,
            "extreme_trait": self._extreme_trait,
            "extreme_feature": self._extreme_feature,
            "unusual_features": self._unusual_features,
            "unlike_neighbours": self._unlike_neighbours,
        }
        prominence = {sign: float(self.oddness.prominence(sign, self.row)) for sign in self.oddness.strengths}
        signs = sorted(prominence, key=lambda sign: -prominence[sign])
        return {sign: describers[sign]() for sign in signs if prominence[sign]}

    def _group(self) -> Pattern:
        groups = self.oddness.findings.groups
        seat = groups.best_seats[self.row]
        group = int(groups.group_of(seat))
        own_side, other_side = groups.sides(group)[:: 1 if seat < groups.splits[group] else -1]
        fellows = own_side[own_side != self.ego.node]
        links, size = groups.links[group], len(own_side)
        outside = _about_outside_links(int(groups.outside_links[group]), int(groups.shared_links[group]))
        if len(other_side) == 0:
            reason = (
                f"It is in a near-clique of {size:,} nodes, with {self._some_of(fellows)}. "
                f"They have {links:,} of the {size * (size - 1) // 2:,} possible links among them, {outside}."
            )
            return self._pattern("near_clique", reason, fellows).model_copy(update={"group": group})
        reason = (
            f"It is in a lockstep block. Like {self._some_of(fellows)}, it is linked with much the same "
            f"{len(other_side):,} nodes: {self._some_of(other_side)}. "
            f"They have {links:,} of the {size * len(other_side):,} possible links between the two sides, {outside}."
        )
        details = {"group": group, "other_side": self._ids(other_side), "other_side_count": len(other_side)}
        return self._pattern("lockstep", reason, fellows).model_copy(update=details)

    def _strangers(self) -> Pattern:
        found = self.oddness.findings.strangers
        strangers = self._neighbours_where(found.is_stranger)
        reason = (
            f"It links to strangers: {len(strangers):,} of its {self.ego.degree:,} neighbours are no closer to "
            f"its other neighbours than nodes picked at random would be. They are {self._some_of(strangers)}."
        )
        if (unshared := found.unshared_counts[self.row]) and not self.model.types:  # two sides never share one
            reason += f" It has no neighbour in common with {unshared:,} of them."
        return self._pattern("strangers", reason, strangers)

    def _obscure_neighbours(self) -> Pattern:
        found, node_type = self.oddness.findings.obscure_neighbours, position_of_type(self.ego)
        neighbours, degrees, usual_degree = (
            self.ego.neighbours,
            self.ego.neighbour_degrees,
            found.usual_degrees[node_type],
        )
        obscure = neighbours[np.argsort(degrees, kind="stable")[: np.count_nonzero(degrees < usual_degree)]]
        leaves = np.count_nonzero(degrees == 1)
        reason = (
            f"Its neighbours are obscure: {len(obscure):,} of the {self.ego.degree:,} have fewer than {usual_degree:,} "
            f"links, where {as_share(found.usual_shares[node_type])} is usual"
            + (f", and it is the only link of {leaves:,}" if leaves else "")
            + f". They are {self._some_of(obscure)}."
        )
        return self._pattern("obscure_neighbours", reason, obscure)

    def _burst(self) -> Pattern:
        bursts = self.oddness.findings.bursts
        assert bursts
        gained, first, last = (
            self._neighbours_where(bursts.is_in_burst),
            bursts.firsts[self.row],
            bursts.lasts[self.row],
        )
        when = f"within {as_duration(last - first)} from" if last > first else "all at"
        reason = (
            f"It gained {len(gained):,} of its {self.ego.degree:,} links in a burst, {when} {iso_time(round(first))}: "
            f"those with {self._some_of(gained)}."
        )
        return self._pattern("burst", reason, gained)

    def _extreme_trait(self) -> Pattern:
        norms, degrees = self.model.peers[position_of_type(self.ego)], np.array([self.ego.degree])
        strengths = norms.trait_strengths(self.oddness.findings, slice(self.row, self.row + 1), degrees)
        name = max(strengths, key=lambda name: strengths[name][0])
        trait, norm, whole = TRAITS[name], norms.traits[name], TRAITS[name].wholes(degrees)[0]
        total, usual_ratio = (
            self.oddness.findings.trait_totals[name][self.row],
            norm.median_ratios[norm.band_of(degrees)][0],
        )
        claim = trait.sentence.format(total=as_number(total), whole=f"{whole:,}")
        usual = as_share(usual_ratio) if trait.scale == "share" else as_number(usual_ratio * whole)
        peers = "" if trait.per == "node" else " with about as many links"
        return self._pattern("extreme_trait", f"{claim}, where {usual} is usual{peers}.")

    def _extreme_feature(self) -> Pattern:
        found, norms, features = self.oddness.findings.extreme_values, self.model.features, self.ego.features
        assert found and norms and features  # noqa: PT018
        tails = norms.tails[found.columns[self.row]]
        column = next(column for column in norms.encoding.columns if column.feature == tails.feature)
        cell = norms.encoding.describe(features, column, 0)
        return self._pattern("extreme_feature", f"Its {cell}, where {as_number(tails.median)} is usual.")

    def _unusual_features(self) -> Pattern:
        norms, features = self.model.features, self.ego.features
        assert norms and features  # noqa: PT018
        deviations = abs(norms.standardised(features)[0])
        furthest = [norms.encoding.columns[at] for at in np.argsort(-deviations, kind="stable")[:MAX_NAMED]]
        by_feature = {column.feature: column for column in furthest}  # a category has several columns
        cells = [norms.encoding.describe(features, column, 0) for column in by_feature.values()]
        reason = f"Its features as a whole are far from the usual. Most of all, its {'; its '.join(cells)}."
        return self._pattern("unusual_features", reason)

    def _unlike_neighbours(self) -> Pattern:
        norms, features, neighbours = self.model.features, self.ego.features, self.ego.neighbours
        assert norms and features and self.ego.graph.features  # noqa: PT018
        around = norms.standardised(self.ego.neighbour_features(SAMPLED_NEIGHBOURS)).mean(axis=0)
        column = norms.encoding.columns[int(np.argmin(norms.standardised(features)[0] * norms.slopes * around))]
        theirs = self.ego.graph.features.column(column.feature)[neighbours]
        theirs = theirs[~np.isnan(theirs)]
        if len(theirs) == 0:
            contrast = "no neighbour's is known"
        elif column.kind in ("number", "date"):
            contrast = f"their mean is {(as_date if column.kind == 'date' else as_number)(theirs.mean(dtype=float))}"
        else:
            same = np.count_nonzero(theirs == features.column(column.feature)[0])
            contrast = f"that holds for {same:,} of its {counted(self.ego.degree, 'neighbour')}"
        cell = norms.encoding.describe(features, column, 0)
        reason = f"Its features as a whole are unlike its neighbours'. Most of all, its {cell}, and {contrast}."
        return self._pattern("unlike_neighbours", reason, neighbours)

    def _neighbours_where(self, entry_flags: Flags) -> Ints:
        return self.ego.neighbours[entry_flags[self.first_entry : self.first_entry + self.ego.degree]]

    def _some_of(self, nodes: Ints) -> str:
        return some_of(self.ego.graph.ids, nodes)

    def _ids(self, nodes: Ints) -> list[str]:
        return [self.ego.graph.ids[node] for node in nodes[:MAX_LISTED]]

    def _pattern(self, name: PatternName, reason: str, nodes: Ints = NO_NODES) -> Pattern:
        sign: Sign = "group" if name == "near_clique" or name == "lockstep" else name
        strength = self.oddness.strengths[sign][self.row]
        return Pattern(
            pattern=name,
            strength=round(float(strength), 2),
            reason=reason,
            nodes=self._ids(nodes),
            node_count=len(nodes),
        )


def _about_outside_links(links: int, shared: int) -> str:
    if links == 0:
        return "and no other link"
    return f"and {counted(links, 'other link')}, of which {f'{shared:,}' if shared else 'none'} go to common contacts"
