"""One cell as a whole edit: the rest of its row takes up the slack."""

from collections.abc import Collection
from fractions import Fraction

from ..engine.model import sums_to_one
from .cells import Row, cell_text, cell_value, row_sum


def balanced(row: Row, before: Row, typed: Collection[int]) -> Row:
    """`row` summing to 1, with its `typed` cells as they are, and the others in the proportions
    that they had `before`. It stays as it is where that can't be done, or needn't be.

    >>> balanced(("0.2", "0.3", "0.8"), ("0.2", "0.3", "0.5"), {2})
    ('0.08', '0.12', '0.8')
    """
    mixed = tuple(row[k] if k in typed else cell for k, cell in enumerate(before))
    values, total = list(map(cell_value, mixed)), row_sum(before)
    if values == list(map(cell_value, before)) and total is not None and sums_to_one(total):
        return mixed  # a book's rounded row is not touched by typing one of its own numbers
    known = [value for value in values if value is not None and value >= 0]
    room = 1 - sum((known[k] for k in typed), Fraction(0)) if len(known) == len(row) else -1
    free = [k for k in range(len(row)) if k not in typed]
    if room < 0:
        return row
    weight = sum(known[k] for k in free)
    shares = {k: room * known[k] / weight if weight else Fraction(room, len(free)) for k in free}
    return tuple(
        cell if shares.get(k, known[k]) == known[k] else cell_text(shares[k])
        for k, cell in enumerate(mixed)
    )
