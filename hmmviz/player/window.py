"""Which time steps of a sequence a scene holds, and in how much detail."""

from typing import NamedTuple

_FEWEST_DETAILED = 5


class Budget(NamedTuple):
    columns: int
    """The most that a scene draws."""
    detailed: int
    """The most whose arithmetic it has."""
    edges: int
    """About how many those may have between them."""


ON_PAGE, IN_FILE = Budget(1_000, 300, 4_000), Budget(2_000, 2_000, 40_000)


class Glance(NamedTuple):
    """What is on the screen during a drag. A scene for one frame of it needs no more."""

    time: int | None
    """The time of the current step, if it has one."""
    numbered: range
    """The columns whose values can be read."""


class Window(NamedTuple):
    times: range
    detail: range
    """The columns that are told node by node. The others get one step each."""
    glance: Glance | None = None

    def within(self, times: range) -> range:
        return range(max(times.start, self.times.start), min(times.stop, self.times.stop))


def window(length: int, states: int, first: int, budget: Budget, glance: Glance | None) -> Window:
    """Both ranges begin as near to `first` as still fills them."""

    def from_first(size: int) -> range:
        start = min(first, length - min(size, length))
        return range(start, min(length, start + size))

    times = from_first(budget.columns)
    if glance is None:
        return Window(
            times,
            from_first(min(budget.detailed, max(_FEWEST_DETAILED, budget.edges // states**2))),
        )
    now = glance.time
    return Window(
        times, range(now, now + 1) if now is not None and now in times else range(0), glance
    )
