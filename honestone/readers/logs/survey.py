"""Work out what a log's columns hold, and choose those that can tell one visitor from another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.readers.logs.agents import Agents
from honestone.readers.logs.attributes import Attribute
from honestone.readers.logs.cells import EMPTY
from honestone.readers.logs.event_table import EventTable
from honestone.readers.logs.identifiers import Witnesses, find_identifiers, shared_by_strangers
from honestone.readers.logs.meanings import find_address, find_browser
from honestone.readers.logs.robots import Robots, find_robots
from honestone.readers.logs.selection import Reasons, reasons_to_pass_over
from honestone.readers.logs.sessions import MIN_SESSIONS_TOO_COMMON
from honestone.readers.report import Meaning
from honestone.readers.tables.table import Table

MAX_ATTRIBUTES = 32  # columns; the browser's family comes on top

Attributes = dict[str, Attribute]  # by the type of their nodes


class Found(NamedTuple):
    position: int
    name: str | None  # None if the user left it out of the attributes
    attribute: Attribute


@dataclass(frozen=True)
class Survey:
    candidates: Attributes  # each has lost its too common values, and is marked with any flaw
    kept: Attributes
    passed_over: Reasons  # the sound columns that were not chosen, if there were too many
    meanings: dict[str, Meaning]  # of the kept attributes, with the surest identifier before the others
    family: str | None  # the attribute that is parsed from the browser. It is not kept if no agent is known
    robots: Robots | None

    @classmethod
    def of(cls, events: EventTable, people: Ints, days: float) -> Self:
        """`people` has the person of each session, and `days` is the time that the log spans."""
        plan = events.plan
        candidates = {name: Attribute.of(*events.cells(position)) for name, position in plan.attributes.items()}
        address, browser = _find(find_address, events, candidates), _find(find_browser, events, candidates)
        meanings: dict[str, Meaning] = {}
        if address and address.name:
            meanings[address.name] = "address"
        if browser and browser.name:
            meanings[browser.name] = "browser"

        agents = Agents.parse(browser.position, browser.attribute) if browser else None
        addresses = address.attribute if address else None
        robots = find_robots(events, agents)
        witnesses = Witnesses.of(people, days, addresses, agents, robots)
        eligible = {
            name: attribute
            for name, attribute in candidates.items()
            if name not in meanings and not attribute.leaks_logins(people)
        }
        identifiers = plan.identifiers or find_identifiers(eligible, events.labels, witnesses)
        if robots:
            robots = robots.told_apart(
                agents, addresses or (candidates[identifiers[0]] if identifiers else None), people
            )
        for name in identifiers:
            candidates[name].drop_as_too_common(shared_by_strangers(candidates[name], witnesses))
            meanings[name] = "identifier"

        family, derived = None, {}
        if agents and browser and browser.name:
            family = f"{browser.name}_family"
            while family in candidates:
                family += "_parsed"
            derived[family] = agents.attribute.regrouped(agents.families)
        for name, attribute in (candidates | derived).items():
            _drop_common_values_and_mark_flaw(attribute, people, has_meaning=name in meanings or name == family)

        kept = {name: each for name, each in candidates.items() if not each.flaw or plan.attributes_chosen_by_user}
        passed_over = _pass_over(kept, events, meanings, witnesses)
        kept = {name: attribute for name, attribute in kept.items() if name not in passed_over}
        kept |= {name: attribute for name, attribute in derived.items() if attribute.visits.nnz and not attribute.flaw}
        meanings = {name: meaning for name, meaning in meanings.items() if name in kept}
        return cls(candidates | derived, kept, passed_over, meanings, family, robots)


def _find(find: Callable[[Table, list[int]], int | None], events: EventTable, candidates: Attributes) -> Found | None:
    """Look among the attributes first. A column that the user left out of those can still show robots."""
    plan, table = events.plan, events.table
    name_at = {position: name for name, position in plan.attributes.items()}
    if (position := find(table, [at for at, name in name_at.items() if name not in plan.identifiers])) is not None:
        return Found(position, name_at[position], candidates[name_at[position]])
    unused = set(range(len(table.columns))) - {*name_at, *plan.session, *plan.time, plan.user}
    if (position := find(table, sorted(unused))) is not None:
        return Found(position, None, Attribute.of(*events.cells(position)))
    return None


def _drop_common_values_and_mark_flaw(attribute: Attribute, people: Ints, has_meaning: bool) -> None:
    attribute.drop_as_too_common(attribute.sessions_per_value >= max(MIN_SESSIONS_TOO_COMMON, len(people) / 2))
    if attribute.leaks_logins(people):
        attribute.flaw = "it is filled only on logged-in rows, which would leak the answer"
    # A column with a meaning is spared: in a small log every cookie may be new, and yet return tomorrow.
    elif attribute.is_unique_to_each_event and not has_meaning:
        attribute.flaw = "it is unique to each event"


def _pass_over(sound: Attributes, events: EventTable, meanings: dict[str, Meaning], witnesses: Witnesses) -> Reasons:
    """Nothing is passed over unless there are too many."""
    if len(sound) <= MAX_ATTRIBUTES:
        return {}
    if events.plan.attributes_chosen_by_user:
        raise InputError(
            f"The log has {len(sound)} attributes. Choose at most {MAX_ATTRIBUTES} with `attribute_columns`."
        )
    identifiers = [sound[name] for name in meanings if meanings[name] == "identifier" and name in sound]
    visitors = [witnesses.people, *(identifier.commonest_values() for identifier in identifiers[:1])]
    visitors = [np.where(witnesses.is_robot, EMPTY, groups) for groups in visitors]
    return reasons_to_pass_over(sound, events.labels, [*meanings, *events.plan.useful][:MAX_ATTRIBUTES], visitors)
