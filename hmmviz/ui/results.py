"""What has been computed for one visitor. All of it can be computed again from problem and view."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic
from typing import Any, Generic, TypeVar

from ..analysis.experiment import MatchedRun
from ..analysis.solved import Solved
from ..engine.errors import InputError

T = TypeVar("T")
Task = TypeVar("Task", bound=Iterable[float])

_SLICE_SECONDS = 0.1
# Work that ends this soon shows no progress bar, which would only make the page jump.
_FIRST_SLICE_SECONDS = 0.25
# Long jobs take turns, so that however many there are, the others' edits compete with only one.
_TURN = Lock()


class Job(Generic[Task]):
    """Long work, as an iterator that yields its progress and is advanced in slices."""

    def __init__(self, key: object, task: Task, stop_after: int | None = None) -> None:
        self.key, self.task, self.progress = key, task, 0.0
        self.done, self.stop_after = 0, stop_after
        self.finished = False
        self.error: InputError | None = None
        self._steps = iter(task)

    @property
    def running(self) -> bool:
        return not self.finished and self.done != self.stop_after

    def advance(self) -> None:
        """Most jobs end in their first slice, which waits for nobody."""
        if not self.done:
            self._work(_FIRST_SLICE_SECONDS)
        elif _TURN.acquire(timeout=_SLICE_SECONDS):
            try:
                self._work(_SLICE_SECONDS)
            finally:
                _TURN.release()

    def _work(self, seconds: float) -> None:
        deadline = monotonic() + seconds
        try:
            while self.running and monotonic() < deadline:
                self.progress = next(self._steps)
                self.done += 1
        except StopIteration:
            self.finished = True
        except InputError as error:
            self.finished, self.error = True, error


@dataclass
class Results:
    jobs: dict[str, Job[Any]] = field(default_factory=dict)
    shown_run: MatchedRun | None = None
    """The run on the Train page, which Share exports."""
    _memos: dict[str, tuple[object, Any]] = field(default_factory=dict)

    def memo(self, name: str, key: object, compute: Callable[[], T]) -> T:
        """`compute()`, remembered until `key` changes. One value a name keeps memory bounded."""
        known = self._memos.get(name)
        if known is None or known[0] != key:
            known = self._memos[name] = (key, compute())
        value: T = known[1]
        return value

    def shed(self) -> None:
        """After a run, keep what was shown and not the tables behind it, if those are huge."""
        for _, value in self._memos.values():
            if isinstance(value, Solved):
                value.shed()
