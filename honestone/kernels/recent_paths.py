"""Paths of two and three steps along each node's most recent links, and the candidates that they lead to.

Assumes that each node's partners are listed most recent first. A path's outer steps use only the first `outer_limit`
partners of its two ends. Its middle step must be among the first `middle_limit` partners of both nodes that it joins.
So no hub makes a pair cost more than a fixed budget, and a pair has the same paths in either order.

What a source reaches is kept in a small hash table, which stays in the processor's cache however large the graph is.
The kernels are serial, since API processes call them too. Workers run them on a pool of threads.
"""

from typing import NamedTuple

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial, serial_reassociating
from honestone.numerics.arrays import Flags, Floats, Ints

# The channels of `Partners.weights`. All but the first are divided by the root of the partner's degree.
PLAIN, DAMPED, RECENT, LATEST, SENT, RECEIVED = range(6)
# The rankings that nearby candidates are taken from.
TWO_STEP, THREE_STEP, RECENT_THREE_STEP, SIMILAR_THREE_STEP = range(4)
RANKINGS = 4
EMPTY = -1


class Partners(NamedTuple):
    """For each node, the nodes that it has met, most recent first, as a CSR matrix."""

    indptr: Ints
    nodes: Ints
    weights: Floats  # a row of channels for each entry
    is_middle: Flags  # whether the entry may be a path's middle step
    is_offered: Flags  # whether the partner may be suggested to the node, although they have met
    outer_limit: int
    middle_limit: int


class ItemModel(NamedTuple):
    """A dense item-to-item model over the busiest items. It has no items unless the graph has two sides."""

    items: Ints
    row_of: Ints  # for each node, its position among `items`, or -1
    weights: Floats


class Budget(NamedTuple):
    """How many candidates each source takes from each place."""

    partners: int
    by_ranking: Ints
    items: int
    total: int  # popular nodes fill what is left


@serial
def _slot(keys: Ints, node: int) -> int:
    """Where a node is in the hash table, or where it would go. The table's length is a power of two."""
    mask = np.uint64(len(keys) - 1)
    slot = np.uint64(node) * np.uint64(0x9E3779B1) >> np.uint64(12) & mask
    while keys[slot] != node and keys[slot] != EMPTY:
        slot = slot + np.uint64(1) & mask
    return slot  # type: ignore[return-value]


@serial
def _new_keys(partners: Partners, sources: Ints, extra: int) -> Ints:
    """An empty hash table that has room for what any of the sources reaches, and `extra` nodes more."""
    degree = 0
    for source in sources:
        degree = max(degree, partners.indptr[source + 1] - partners.indptr[source])
    reached = min(degree + min(degree, partners.outer_limit) * partners.middle_limit + extra, len(partners.indptr))
    size = 64
    while size < 2 * reached:
        size *= 2
    return np.full(size, EMPTY, np.int32)


@serial
def _spread(partners: Partners, source: int, keys: Ints, used: Ints, entry_of: Ints, two_step: Floats) -> int:
    """Enter a source's partners, and the nodes two steps away, into an empty table. Returns how many slots are `used`.

    `entry_of` gets each partner's entry in the source's row, and -1 for any other node. `two_step` gets each channel of
    the first step, summed over the paths.
    """
    indptr, nodes, weights, is_middle = partners.indptr, partners.nodes, partners.weights, partners.is_middle
    start, stop = indptr[source], indptr[source + 1]
    outer_stop = min(stop, start + partners.outer_limit)
    for entry in range(start, outer_stop):
        prefetch(nodes, indptr[nodes[entry]])
        prefetch(is_middle, indptr[nodes[entry]])
    count = 0
    for entry in range(start, stop):
        slot = _slot(keys, nodes[entry])
        keys[slot], used[count], entry_of[slot] = nodes[entry], slot, entry
        for channel in range(weights.shape[1]):
            two_step[slot, channel] = 0
        count += 1
    for entry in range(start, outer_stop):
        first = indptr[nodes[entry]]
        for onward in range(first, min(indptr[nodes[entry] + 1], first + partners.middle_limit)):
            if is_middle[onward]:
                slot = _slot(keys, nodes[onward])
                if keys[slot] == EMPTY:
                    keys[slot], used[count], entry_of[slot] = nodes[onward], slot, -1
                    for channel in range(weights.shape[1]):
                        two_step[slot, channel] = 0
                    count += 1
                for channel in range(weights.shape[1]):
                    two_step[slot, channel] += weights[entry, channel]
    return count


@serial
def _score_items(partners: Partners, model: ItemModel, source: int, scores: Floats) -> bool:
    """Fill two rows of `scores`: the model's mean score over the source's items, and over its latest ones.

    Returns False, and leaves `scores` alone, if the model has none of the source's items.
    """
    if len(model.items) == 0:
        return False
    start = partners.indptr[source]
    stop, is_scored = min(partners.indptr[source + 1], start + partners.outer_limit), False
    latest_total = np.float32(0)
    for entry in range(start, stop):
        latest_total += partners.weights[entry, LATEST] / partners.weights[entry, DAMPED]
    for entry in range(start, stop):
        row = model.row_of[partners.nodes[entry]]
        if row >= 0:
            if not is_scored:
                scores[:] = 0
                is_scored = True
            even = np.float32(1 / (stop - start))
            latest = partners.weights[entry, LATEST] / partners.weights[entry, DAMPED] / latest_total
            similarities, overall, lately = model.weights[row], scores[0], scores[1]
            for item in range(len(similarities)):
                overall[item] += even * similarities[item]
                lately[item] += latest * similarities[item]
    return is_scored


@serial
def _keep_best(best: Ints, best_scores: Floats, count: int, item: int, score: float) -> int:
    """Insert an item into the `count` that are held, best first, and return the new count. The worst may drop out."""
    count = min(count + 1, len(best))
    place = count - 1
    while place and best_scores[place - 1] < score:
        best[place], best_scores[place] = best[place - 1], best_scores[place - 1]
        place -= 1
    best[place], best_scores[place] = item, score
    return count


@serial
def find_candidates(
    partners: Partners, item_model: ItemModel, popular: Ints, budget: Budget, sources: Ints
) -> tuple[Ints, Ints]:
    """For each source, a row of distinct nodes that it may be offered, and how many of the row are filled."""
    indptr, nodes, weights = partners.indptr, partners.nodes, partners.weights
    middles = budget.total // 2  # the two-step nodes that a third step is taken from
    keys = _new_keys(partners, sources, middles * partners.outer_limit + budget.total + 1)
    used, entry_of = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
    two_step, ranked = np.empty((len(keys), weights.shape[1]), np.float32), np.empty((len(keys), RANKINGS), np.float32)
    is_open = np.empty(len(keys), np.bool_)  # may be offered, and is not taken yet
    best, best_scores = np.empty(budget.total, np.int32), np.empty(budget.total, np.float32)
    item_scores = np.empty((2, len(item_model.items)), np.float32)
    candidates, counts = np.empty((len(sources), budget.total), np.int32), np.zeros(len(sources), np.int32)

    for row, source in enumerate(sources):
        reached = _spread(partners, source, keys, used, entry_of, two_step)
        held = 0
        for slot in used[:reached]:
            is_open[slot] = keys[slot] != source and (entry_of[slot] < 0 or partners.is_offered[entry_of[slot]])
            score = two_step[slot, DAMPED] + two_step[slot, LATEST]
            ranked[slot, TWO_STEP] = score
            ranked[slot, THREE_STEP] = ranked[slot, RECENT_THREE_STEP] = ranked[slot, SIMILAR_THREE_STEP] = 0
            if score > 0 and keys[slot] != source and (held < middles or score > best_scores[held - 1]):
                held = _keep_best(best[:middles], best_scores, held, slot, score)

        # Take a third step from the best two-step nodes.
        for middle in best[:held]:
            prefetch(nodes, indptr[keys[middle]])
            prefetch(weights, indptr[keys[middle]] * weights.shape[1])
        for middle in best[:held]:
            start, stop = indptr[keys[middle]], indptr[keys[middle] + 1]
            damping = np.float32(1) / np.sqrt(np.float32(stop - start))
            for entry in range(start, min(stop, start + partners.outer_limit)):
                slot = _slot(keys, nodes[entry])
                if keys[slot] == EMPTY:
                    keys[slot], used[reached], is_open[slot] = nodes[entry], slot, nodes[entry] != source
                    for ranking in range(RANKINGS):
                        ranked[slot, ranking] = 0
                    reached += 1
                recency = weights[entry, RECENT] / weights[entry, DAMPED]
                ranked[slot, THREE_STEP] += two_step[middle, DAMPED] * damping
                ranked[slot, RECENT_THREE_STEP] += ranked[middle, TWO_STEP] * damping * recency
                ranked[slot, SIMILAR_THREE_STEP] += two_step[middle, DAMPED] * weights[entry, DAMPED]

        taken = 0
        for slot in used[: indptr[source + 1] - indptr[source]]:  # the partners come first, most recent first
            if taken < budget.partners and is_open[slot]:
                candidates[row, taken], is_open[slot] = keys[slot], False
                taken += 1
        for ranking, wanted in enumerate(budget.by_ranking):
            held = 0
            for slot in used[: reached if wanted else 0]:
                score = ranked[slot, ranking]
                if score > 0 and (held < wanted or score > best_scores[held - 1]) and is_open[slot]:
                    held = _keep_best(best[:wanted], best_scores, held, slot, score)
            for slot in best[:held]:
                candidates[row, taken], is_open[slot] = keys[slot], False
                taken += 1

        held = 0
        if budget.items and _score_items(partners, item_model, source, item_scores):
            for position, item in enumerate(item_model.items):
                score = item_scores[0, position] + item_scores[1, position]
                if held < budget.items or score > best_scores[held - 1]:
                    slot = _slot(keys, item)
                    if keys[slot] == EMPTY or is_open[slot]:
                        held = _keep_best(best[: budget.items], best_scores, held, item, score)
        for position in range(held + len(popular)):
            if taken == budget.total:
                break
            node = best[position] if position < held else popular[position - held]
            slot = _slot(keys, node)
            if keys[slot] == EMPTY:
                keys[slot], used[reached], is_open[slot] = node, slot, node != source
                reached += 1
            if is_open[slot]:
                candidates[row, taken], is_open[slot] = node, False
                taken += 1

        counts[row] = taken
        for slot in used[:reached]:
            keys[slot] = EMPTY
    return candidates, counts


@serial
def sum_paths(
    partners: Partners, item_model: ItemModel, two_terms: Ints, three_terms: Ints, pairs: Ints, out: Floats
) -> Ints:
    """Fill a column of `out` for each pair, and return the target's entry in the source's row, or -1 for strangers.

    A term is a channel of the source's step and a channel of the target's. `out` has a row for each term of the paths
    of two steps, then of three, then the item model's two scores if it has items. It is quickest when a source's pairs
    are consecutive.
    """
    indptr, nodes, weights = partners.indptr, partners.nodes, partners.weights
    keys = _new_keys(partners, pairs[:, 0], 0)
    used, entry_of = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
    two_step = np.empty((len(keys), weights.shape[1]), np.float32)
    item_scores = np.empty((2, len(item_model.items)), np.float32)
    sums = np.empty(len(two_terms) + len(three_terms), np.float32)
    entries, reached, has_item_scores = np.empty(len(pairs), np.int64), 0, False

    for column in range(len(pairs)):
        source, target = pairs[column, 0], pairs[column, 1]
        prefetch(indptr, pairs[min(column + 16, len(pairs) - 1), 1])
        prefetch(nodes, indptr[pairs[min(column + 8, len(pairs) - 1), 1]])
        if column == 0 or source != pairs[column - 1, 0]:
            for slot in used[:reached]:
                keys[slot] = EMPTY
            reached = _spread(partners, source, keys, used, entry_of, two_step)
            has_item_scores = _score_items(partners, item_model, source, item_scores)

        sums[:] = 0
        outer_stop = indptr[source] + partners.outer_limit
        for entry in range(indptr[target], min(indptr[target + 1], indptr[target] + partners.outer_limit)):
            slot = _slot(keys, nodes[entry])
            if keys[slot] == EMPTY:
                continue
            if 0 <= entry_of[slot] < outer_stop:
                for term in range(len(two_terms)):
                    sums[term] += weights[entry_of[slot], two_terms[term, 0]] * weights[entry, two_terms[term, 1]]
            for term in range(len(three_terms)):
                product = two_step[slot, three_terms[term, 0]] * weights[entry, three_terms[term, 1]]
                sums[len(two_terms) + term] += product
        for term in range(len(sums)):
            out[term, column] = sums[term]

        if len(item_model.items):
            item = item_model.row_of[target] if has_item_scores else -1
            for variant in range(2):
                out[len(sums) + variant, column] = item_scores[variant, item] if item >= 0 else 0
        slot = _slot(keys, target)
        entries[column] = EMPTY if keys[slot] == EMPTY else entry_of[slot]
    return entries


@serial
def gather_columns(table: Floats, rows: Ints, out: Floats) -> None:
    """`out = table[rows].T`, with zeros for row -1."""
    for start in range(0, len(rows), 64):  # in blocks, so that each row of `out` is written in runs
        block = rows[start : start + 64]
        for row in rows[start + 64 : start + 128]:
            for column in range(0, table.shape[1], 16):
                prefetch(table, max(row, 0) * table.shape[1] + column)
        for column in range(table.shape[1]):
            run = out[column, start : start + 64]
            for position in range(len(block)):
                run[position] = table[np.uint32(block[position]), column] if block[position] >= 0 else 0


@serial_reassociating
def factor_products(factors: Floats, signs: Floats, pairs: Ints, out: Floats) -> None:
    """Fill two rows of `out`: each pair's `factors[a] @ (signs * factors[b])`, and that divided by both lengths."""
    for column in range(len(pairs)):
        for axis in range(0, factors.shape[1], 16):
            prefetch(factors, pairs[min(column + 16, len(pairs) - 1), 1] * factors.shape[1] + axis)
        source, target = np.uint32(pairs[column, 0]), np.uint32(pairs[column, 1])
        product = source_square = target_square = np.float32(0)
        for axis in range(factors.shape[1]):
            product += factors[source, axis] * factors[target, axis] * signs[axis]
            source_square += factors[source, axis] * factors[source, axis]
            target_square += factors[target, axis] * factors[target, axis]
        out[0, column] = product
        out[1, column] = product / max(np.sqrt(source_square) * np.sqrt(target_square), np.float32(1e-30))
