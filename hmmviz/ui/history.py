"""Undo and redo. Drafts are kept packed, as in a link, so that the browser can keep them too."""

from dataclasses import dataclass, field

_DEPTH = 100
# The browser is sent its copy with every change, so large problems get a shorter one.
_COPIED_CHARACTERS = 150_000


@dataclass
class History:
    past: list[str] = field(default_factory=list)
    future: list[str] = field(default_factory=list)

    def record(self, current: str) -> None:
        """Call before `current` is replaced by an edit."""
        self.past, self.future = [*self.past, current][-_DEPTH:], []

    def undo(self, current: str) -> str:
        self.future.append(current)
        return self.past.pop()

    def redo(self, current: str) -> str:
        self.past.append(current)
        return self.future.pop()

    def shortened(self) -> "History":
        """The steps nearest to the present, and always one in each direction."""
        return History(_latest(self.past), _latest(self.future))


def _latest(stack: list[str]) -> list[str]:
    size = 0
    for kept, packed in enumerate(reversed(stack)):
        size += len(packed)
        if kept and size > _COPIED_CHARACTERS:
            return stack[-kept:]
    return stack
