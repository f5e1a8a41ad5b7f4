"""The ranges of one probability over which each path is best."""

from ...charts import paths
from ...charts.heatmaps import Span
from ...engine.tipping import Entry, tipping_points, value_of
from ...text.numbers import number
from .. import controls
from ..current import Current
from ..markup import chart, say

# Every range costs several runs of Viterbi, and a longer sequence has more ranges.
_MOST_NODES = 5_000
_MOST_BANDS = 10


def show(current: Current, span: Span) -> None:
    v, t, model = current.v, current.v.t, current.model
    if len(current.codes) * len(model.states) > _MOST_NODES:
        say(t("tipping.too_long", limit=_MOST_NODES), "info")
        return
    entry, label = _choose(current)
    ranges = v.memo(
        "tipping", (current.key, entry), lambda: tipping_points(model, current.codes, entry)
    )
    value = value_of(model, entry)
    here = next(k for k, piece in enumerate(ranges) if value <= piece.high)
    chart(paths.tipping_ranges(ranges, value, label, t), "tipping")
    key = "tipping.summary" if len(ranges) > 1 else "tipping.always"
    say(t(key, count=len(ranges), number=here + 1, low=ranges[here].low, high=ranges[here].high))
    first = max(0, min(here - _MOST_BANDS // 2, len(ranges) - _MOST_BANDS))
    near = list(enumerate(ranges, 1))[first : first + _MOST_BANDS]
    rows = {f"#{k}: {number(piece.low)} – {number(piece.high)}": piece.path for k, piece in near}
    chart(paths.bands(span, rows), "tipping.paths")
    say(t("tipping.partial" if model.partial else "tipping.rescaled"), "faint")


def _choose(current: Current) -> tuple[Entry, str]:
    t, model, view = current.v.t, current.model, current.v.view.compare
    with controls.toolbar():
        tables = {name: t(f"import.{name}") for name, _ in model.rows()}
        table = controls.select(view, "table", t("tipping.table"), tables, "transition", width=180)
        row = 0
        if table != "start":
            row = controls.select(
                view, "row", t("tipping.row"), dict(enumerate(model.states)), width=180
            )
        names = list(model.symbols if table == "emission" else model.states)
        if table == "transition" and model.end is not None:
            names.append(f"({t('common.end')})")
        column = controls.select(
            view, "column", t("tipping.column"), dict(enumerate(names)), width=180
        )
    return Entry(table, row, column), t(
        f"entry.{table}", row=model.states[row], column=names[column]
    )
