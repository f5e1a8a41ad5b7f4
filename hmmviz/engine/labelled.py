"""Tables that carry their own labels: dicts, dicts of dicts, and those of pandas."""

from collections.abc import Mapping, Sequence
from typing import Any

from .errors import InputError
from .tokens import Alphabet, is_count

Labels = tuple[str, ...] | None


def labels_of(table: Any, axis: int) -> Labels:
    """The labels along an axis. pandas's default numbers are none."""
    if isinstance(table, Mapping):
        rows = [table] if axis == 0 else [r for r in table.values() if isinstance(r, Mapping)]
        return tuple(dict.fromkeys(str(key) for row in rows for key in row)) or None
    axes = getattr(table, "axes", ())
    if axis >= len(axes) or type(axes[axis]).__name__ == "RangeIndex":
        return None
    return tuple(map(str, axes[axis]))


def in_order(table: Any, name: str, *axes: Labels) -> Any:
    """The table's numbers, in the order of the names on each axis. What a dict leaves out is 0."""
    if isinstance(table, Mapping):
        names = axes[0] or labels_of(table, 0) or ()
        rows = dict(zip(_matched(list(map(str, table)), names, name), table.values(), strict=True))
        if len(axes) == 1:
            return [rows.get(key, 0) for key in names]
        return [in_order(rows.get(key, {}), name, axes[1]) for key in names]
    if len(axes) == 1 and getattr(table, "axes", None) and table.ndim == 2:
        table = table.squeeze(axis=int(table.shape[1] == 1))  # one row or one column of a frame
    for axis, wanted in enumerate(axes):
        labels = labels_of(table, axis)
        if labels and wanted and len(labels) == len(wanted):
            found = _matched(labels, wanted, name)
            table = table.take(list(map(found.index, wanted)), axis)
    return table


def _matched(labels: Sequence[str], names: Sequence[str], table: str) -> list[str]:
    """The name of each label. Labels that only count stand for the names in their order."""
    found = list(map(Alphabet(names).find, labels))
    if not all(found) and len(labels) == len(names) and is_count(labels):
        return list(names)
    for label, name in zip(labels, found, strict=True):
        if not name:
            choices = ", ".join(names[:12])
            raise InputError("unknown_label_in", name=label[:60], table=table, choices=choices)
        if found.count(name) > 1:
            raise InputError("repeated_name", kind="labels", name=name)
    return [name for name in found if name]
