"""The import dialog. It shows what it understood, and changes nothing until that is accepted."""

from dataclasses import replace
from functools import partial

import streamlit as st

from ..engine.errors import InputError
from ..formats import edits, limits, reshape
from ..formats.changes import Part
from ..formats.document import read_draft
from ..formats.draft import Draft
from ..formats.plaintext import as_text
from ..formats.problem import to_problem
from ..formats.sequences import find_symbols, read_observations
from ..formats.tables import Labels, Table, read_cells
from ..text.translation import origin
from . import controls, fields
from .markup import Cell, say, table
from .visitor import Visitor

_TABLES: dict[str, Part] = {"start": "start", "transition": "transition", "emission": "emission"}
_KINDS = ("observations", *_TABLES, "problem")
_LABELS: dict[str, Labels] = {
    "none": (False, False),
    "row": (True, False),
    "column": (False, True),
    "both": (True, True),
}
_PREVIEW = 12


def dialog(v: Visitor) -> None:
    t, form = v.t, v.import_form
    kind = controls.segments(
        form, "kind", t("import.what"), {key: t(f"import.{key}") for key in _KINDS}
    )
    text = form.text
    hint = t(f"import.hint_{kind if kind in ('observations', 'problem') else 'table'}")
    st.text_area(
        t("import.paste"), placeholder=hint, height=110, **controls.showing(form, "text", text)
    )
    upload = st.file_uploader(t("import.upload"), key=f"import.file.{kind}")
    data = upload.getvalue() if upload else text
    if not data.strip():
        st.button(t("import.read"), key="import.read")  # leaving the text box is what reads it
        return
    try:
        limits.require_at_most("upload_bytes", len(data), limits.UPLOAD_BYTES)
        if kind == "problem":
            draft = _problem(v, data)
        else:
            words = (*v.draft.states, *v.draft.symbols, t("import.title"))
            text = v.memo("import", (data, words), lambda: as_text(data, words))
            draft = _observations(v, text) if kind == "observations" else _table(v, kind, text)
            if origin(draft) and (draft.states, draft.symbols) != (v.draft.states, v.draft.symbols):
                draft = replace(draft, title="")  # it is no longer that example
        limits.checked(draft)
    except InputError as error:
        say(t.error(error), "error")
        st.button(t("import.read"), key="import.read")
        return
    if st.button(t("import.use"), key="import.use", type="primary"):
        about: set[Part] = {_TABLES[kind]} if kind in _TABLES else {"sequences"}
        v.act(lambda: v.open(draft) if kind == "problem" else v.edit(draft, about), v.shown)
        v.close_dialog()
        st.rerun()


def _problem(v: Visitor, data: str | bytes) -> Draft:
    draft = limits.checked(read_draft(data))
    sizes = {
        "states": len(draft.states),
        "symbols": len(draft.symbols),
        "sequences": len(draft.sequences),
    }
    say(v.t("import.found_problem", **sizes))
    try:
        to_problem(draft)
    except InputError as error:
        say(v.t("import.unfinished", message=v.t.error(error)), "warning")
    return draft


def _observations(v: Visitor, text: str) -> Draft:
    t, draft, skipped = v.t, v.draft, []
    if controls.switch(v.import_form, "take_symbols", t("import.take_symbols")):
        with controls.toolbar():
            by_character = controls.switch(v.import_form, "by_character", t("import.by_character"))
            if controls.switch(
                v.import_form, "has_header", t("import.has_header")
            ) and not text.lstrip().startswith(">"):
                heading, _, text = text.lstrip().partition("\n")
                skipped = [heading]
        found = find_symbols(text, draft.states, by_character, limits.OBSERVATIONS)
        limits.require_at_most("symbols", len(found), limits.SYMBOLS)
        draft = reshape.with_alphabet(replace(draft, unread=None), found)
        if draft.symbols != v.draft.symbols:
            say(
                t("import.new_symbols", count=len(draft.symbols), symbols=list(draft.symbols)),
                "info",
            )
    reading = read_observations(text, draft.symbols, draft.states, most=limits.OBSERVATIONS)
    if len(reading.sequences) > 1 and controls.switch(
        v.import_form, "join", t("import.join", count=len(reading.sequences))
    ):
        reading = reading.joined()
    if headings := [*skipped, *reading.headings]:
        say(t("import.headings", lines=headings), "info")
    counts = {"count": len(reading.sequences), "total": sum(map(len, reading.sequences))}
    key = "import.found_labelled" if reading.true_states else "import.found_sequences"
    say(t(key, first=list(reading.sequences[0][: _PREVIEW + 1]), **counts))
    return edits.with_observations(draft, reading)


def _table(v: Visitor, kind: str, text: str) -> Draft:
    t, old = v.t, v.draft
    found = _read_table(v, kind, limits.checked_table(text))
    limits.require_at_most("states", found.shape[0], limits.STATES)
    limits.require_at_most("symbols", found.shape[1], limits.SYMBOLS)
    draft = limits.checked(reshape.with_table(old, kind, found))
    if found.headings:
        say(t("import.headings", lines=list(found.headings)), "info")
    section = next(grid for grid in fields.model_grids(draft, t) if grid["name"] == kind)
    more = ["…"] * (len(section["columns"]) > _PREVIEW)
    sums = map(Cell, section["sums"], ("bad" * off for off in section["off"]))
    rows = zip(section["rows"], section["cells"], sums, strict=True)
    body = ([name, *cells[:_PREVIEW], *more, total] for name, cells, total in rows)
    table(["", *section["columns"][:_PREVIEW], *more, "Σ"], body, t("import.understood"))
    if (draft.states, draft.symbols) != (old.states, old.symbols):
        names = {"states": list(draft.states), "symbols": list(draft.symbols)}
        say(t("import.resizes", n=len(draft.states), m=len(draft.symbols), **names), "warning")
    return draft


def _read_table(v: Visitor, kind: str, text: str) -> Table:
    names = reshape.names_for(v.draft, kind)
    try:
        return read_cells(text, *names)
    except InputError as error:
        if error.code != "labels_or_data":
            raise
        choices = {key: v.t(f"import.labels_{key}") for key in _LABELS}
        answer, store = v.import_form.labels, partial(setattr, v.import_form, "labels")
        controls.buttons("labels", v.t("import.labels"), choices, answer, store)
        if answer is None:
            raise
        return read_cells(text, *names, labels=_LABELS[answer])
