"""Long work on a page: it shows its progress, can be stopped, and outlasts a page switch.

A rerun interrupts the script between two slices, and the next run carries on where it left off.
"""

from collections.abc import Callable

import streamlit as st

from . import controls
from .display import say
from .results import Job, Task
from .visitor import Visitor


def begin(visitor: Visitor, name: str, key: object, task: Task) -> None:
    visitor.results.jobs[name] = Job(key, task)


def ensure(visitor: Visitor, name: str, key: object, make: Callable[[], Task]) -> None:
    """Begin the work unless it has been begun for this `key`."""
    if name not in visitor.results.jobs or visitor.results.jobs[name].key != key:
        begin(visitor, name, key, make())


def outcome(
    visitor: Visitor, name: str, key: object, caption: Callable[[Task], str]
) -> Job[Task] | None:
    """The job begun for exactly this `key`, once it has finished or been stopped."""
    job: Job[Task] | None = visitor.results.jobs.get(name)
    if job is None or job.key != key:
        return None
    slot = st.empty()
    if job.running:
        job.advance()
    if job.running:
        with slot.container(horizontal=True, vertical_alignment="center"):
            bar = st.progress(0)
            controls.button(
                visitor.tr("job.stop"), f"stop.{name}", lambda: _stop(visitor, name, True)
            )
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
            controls.button(
                visitor.tr("job.resume"), f"resume.{name}", lambda: _stop(visitor, name, False)
            )
    return job


def _stop(visitor: Visitor, name: str, stopped: bool) -> None:
    if name in visitor.results.jobs:
        visitor.results.jobs[name].stopped = stopped
