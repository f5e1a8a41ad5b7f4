"""CPU time, which other work on the machine disturbs less than the clock's."""

import time
from collections.abc import Callable


def cpu_time(work: Callable[[], object], least: float = 0.1) -> float:
    """Seconds a call, repeating quick work until the clock can be trusted."""
    began, calls = time.process_time(), 0
    while (spent := time.process_time() - began) < least:
        work()
        calls += 1
    return spent / calls
