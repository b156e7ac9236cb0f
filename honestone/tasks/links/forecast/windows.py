"""Where to cut a history: the last window, which the report is about, and the earlier ones that train the model."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from honestone.data.events import DAY, Events
from honestone.errors import InputError

MIN_EVENTS = 200
DEFAULT_SHARE = 0.05  # of the events. The time that the last of them took is the default horizon
MAX_REPORT_SHARE = 1 / 3
MIN_REPORT_EVENTS = 20
# A training window is as long as the horizon, within these shares of the events: enough to learn from, and few enough
# to leave several windows.
MIN_TRAINING_SHARE, MAX_TRAINING_SHARE = 0.02, 0.08
AMPLE_EVENTS = 20_000  # a window with this many is never lengthened, and training windows stop at twice as many
MAX_TRAINING_WINDOWS = 8
MIN_PAST_SHARE = 0.2  # of the events, which come before every cut


class ShortHistoryError(InputError):
    """The events cannot be cut into a past to learn from and a future to measure by."""


class Window(NamedTuple):
    """Events `cut` to `stop`. No event before the cut has the same time as one after it."""

    cut: int
    stop: int


@dataclass(frozen=True)
class Windows:
    horizon_days: float
    report: Window
    report_days: float  # the horizon, unless the history is too short or too quiet for that
    training: list[Window]  # all end by the report's cut; the latest comes first
    training_events: int  # the length that each was meant to have

    @classmethod
    def of(cls, events: Events, horizon_days: float | None) -> Self:
        total, end = len(events), float(events.times[-1])
        if events.times[0] == end:
            raise ShortHistoryError("Every event has the same time.")
        if total < MIN_EVENTS:
            raise ShortHistoryError(f"There are {total} events, and it takes {MIN_EVENTS} to cut them into windows.")

        def days_since(cut: int) -> float:
            return (end - float(events.times[cut - 1])) / DAY

        if horizon_days is None:
            cut = _cut_before(events, total - max(MIN_REPORT_EVENTS, int(DEFAULT_SHARE * total)))
            report_days = horizon_days = days_since(cut)
        else:
            cut, report_days = events.count_until(end - horizon_days * DAY), horizon_days
            earliest, latest = int((1 - MAX_REPORT_SHARE) * total), total - MIN_REPORT_EVENTS
            if not earliest <= cut <= latest:
                cut = _cut_after(events, earliest) if cut < earliest else _cut_before(events, latest)
                report_days = days_since(cut)

        shortest = max(MIN_REPORT_EVENTS, min(int(MIN_TRAINING_SHARE * total), AMPLE_EVENTS))
        length = max(shortest, min(total - cut, int(MAX_TRAINING_SHARE * total)))
        training = _training_windows(events, cut, length)
        if not training:
            raise ShortHistoryError("The events have too few different times to be cut into windows.")
        return cls(horizon_days, Window(cut, total), report_days, training, length)


def _training_windows(events: Events, stop: int, length: int) -> list[Window]:
    windows: list[Window] = []
    covered = 0
    while len(windows) < MAX_TRAINING_WINDOWS and covered < 2 * AMPLE_EVENTS:
        cut = _cut_before(events, stop - length)
        if cut < MIN_PAST_SHARE * len(events):
            break
        windows.append(Window(cut, stop))
        covered, stop = covered + stop - cut, cut
    return windows


def _cut_before(events: Events, position: int) -> int:
    """The nearest cut at or before a position that does not part events of one time."""
    return int(events.times.searchsorted(events.times[max(position, 0)]))


def _cut_after(events: Events, position: int) -> int:
    cut = events.count_until(events.times[position - 1])
    return cut if cut < len(events) else _cut_before(events, position)
