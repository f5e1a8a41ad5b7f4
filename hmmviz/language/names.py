"""Names and paths, in the room that there is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, takewhile

_LONGEST_SPELT_OUT = 24
_MOST_SHORT_RUNS = 12


def path_text(names: Sequence[str]) -> str:
    """A whole path: state by state if it is short, else as runs such as "F ×48"."""
    return " → ".join(names if len(names) <= _LONGEST_SPELT_OUT else _runs(names))


def short_path_text(names: Sequence[str]) -> str:
    """The same, or its beginning, for a place that has the whole of it at hand."""
    if len(names) <= _LONGEST_SPELT_OUT:
        return path_text(names)
    runs = list(islice(_runs(names), _MOST_SHORT_RUNS + 1))
    return " → ".join(
        runs if len(runs) <= _MOST_SHORT_RUNS else [*runs[: _MOST_SHORT_RUNS - 4], "…"]
    )


def brief_names(names: Sequence[str], longest: int = 10) -> list[str]:
    """Names of at most this length that still differ wherever the whole names do.

    >>> brief_names(["promoter region 1", "promoter region 2", "intergenic stretch"])
    ['pro…gion 1', 'pro…gion 2', 'intergeni…']
    """
    cut = [name if len(name) <= longest else name[: longest - 1] + "…" for name in names]
    counts, brief = Counter(cut), list(cut)
    for k, name in enumerate(names):
        if counts[cut[k]] > 1:
            alike = [other for other, short in zip(names, cut, strict=True) if short == cut[k]]
            parting, room = (
                sum(
                    1
                    for _ in takewhile(
                        lambda chars: len(set(chars)) == 1, zip(*alike, strict=False)
                    )
                ),
                longest - 4,
            )
            start = min(parting, len(name) - room)
            brief[k] = f"{name[:3]}…{name[start : start + room]}"
    counts = Counter(brief)
    return [name if counts[name] == 1 else f"{name}#{k}" for k, name in enumerate(brief, 1)]


def _runs(names: Sequence[str]) -> Iterator[str]:
    for name, run in groupby(names):
        length = len(list(run))
        yield f"{name} ×{length}" if length > 1 else name
