"""Long work on a page: it shows its progress, can be stopped, and outlasts a page switch.

A rerun interrupts the script between two slices, and the next run carries on where it left off.
"""

from collections.abc import Callable

import streamlit as st

from . import controls
from .display import say
from .results import Job, Task
from .visitor import Visitor


def begin(
    visitor: Visitor, name: str, key: object, task: Task, stop_after: int | None = None
) -> None:
    visitor.results.jobs[name] = Job(key, task, stop_after)


def ensure(visitor: Visitor, name: str, key: object, make: Callable[[], Task]) -> None:
    """Begin the work unless it has been begun for this `key`."""
    if name not in visitor.results.jobs or visitor.results.jobs[name].key != key:
        begin(visitor, name, key, make())


def outcome(
    visitor: Visitor,
    name: str,
    key: object,
    caption: Callable[[Task], str],
    on_stop: Callable[[int | None], object] = lambda _: None,
) -> Job[Task] | None:
    """The job begun for exactly this `key`, once it has finished or been stopped.

    `on_stop` is told after how many of its steps it was stopped, or None when it goes on.
    """
    job: Job[Task] | None = visitor.results.jobs.get(name)
    if job is None or job.key != key:
        return None

    def stop(is_stopped: bool) -> None:
        job.stop_after = job.done if is_stopped and not job.finished else None
        on_stop(job.stop_after)

    slot = st.empty()
    if job.running:
        job.advance()
    if job.running:
        with slot.container(horizontal=True, vertical_alignment="center"):
            bar = st.progress(0)
            controls.button(visitor.tr("job.stop"), f"stop.{name}", lambda: stop(True))
        while job.running:
            bar.progress(min(1.0, job.progress), caption(job.task))
            job.advance()
        slot.empty()
    if job.error is not None:
        with slot:
            say(job.error.message(visitor.tr), "error")
        return None
    if not job.finished:
        with slot.container(horizontal=True, vertical_alignment="center"):
            say(visitor.tr("job.stopped"), "info")
            controls.button(visitor.tr("job.resume"), f"resume.{name}", lambda: stop(False))
    return job
