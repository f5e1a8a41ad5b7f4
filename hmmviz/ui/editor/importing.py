"""The import dialog. It shows what it understood, and changes nothing until that is accepted."""

from dataclasses import replace
from functools import partial

import streamlit as st

from ...engine.errors import InputError
from ...engine.model import TABLES, Table
from ...engine.names import GAP
from ...problem import edits, limits, reshape
from ...problem.changes import Part
from ...problem.draft import Draft
from ...problem.file import read_draft
from ...problem.problem import read_for, to_problem
from ...problem.readers.plaintext import as_text
from ...problem.readers.sequences import find_symbols
from ...problem.readers.tables import Labels, PastedTable, read_cells
from .. import controls
from ..display import Cell, say, table
from ..visitor import Visitor
from . import fields

_KINDS = ("observations", *TABLES, "problem")
_LABELS: dict[str, Labels] = {
    "none": (False, False),
    "row": (True, False),
    "column": (False, True),
    "both": (True, True),
}
_PREVIEW = 12


def dialog(visitor: Visitor) -> None:
    tr, form = visitor.tr, visitor.import_form
    kind = controls.segments(
        form, "kind", tr("import.what"), {key: tr(f"import.{key}") for key in _KINDS}
    )
    text = form.text
    hint = tr(f"import.hint_{kind if kind in ('observations', 'problem') else 'table'}")
    st.text_area(
        tr("import.paste"), placeholder=hint, height=110, **controls.showing(form, "text", text)
    )
    upload = st.file_uploader(tr("import.upload"), key=f"import.file.{kind}")
    data = upload.getvalue() if upload else text
    if not data.strip():
        st.button(tr("import.read"), key="import.read")  # leaving the text box is what reads it
        return
    try:
        limits.require_at_most("upload_bytes", len(data), limits.UPLOAD_BYTES)
        if kind == "problem":
            draft = _problem(visitor, data)
        else:
            words = (*visitor.draft.states, *visitor.draft.symbols, tr("import.title"))
            text = visitor.memo("import", (data, words), lambda: as_text(data, words))
            draft = _table(visitor, kind, text) if kind in TABLES else _observations(visitor, text)
            if draft.example and (draft.states, draft.symbols) != (
                visitor.draft.states,
                visitor.draft.symbols,
            ):
                draft = replace(draft, title="", example=None)  # it is no longer that example
        limits.checked(draft)
    except InputError as error:
        say(error.message(tr), "error")
        st.button(tr("import.read"), key="import.read")
        return
    if st.button(tr("import.use"), key="import.use", type="primary"):
        about: set[Part] = {kind} if kind in TABLES else {"sequences"}
        visitor.act(
            lambda: visitor.open(draft) if kind == "problem" else visitor.edit(draft, about),
            visitor.shown,
        )
        visitor.close_dialog()
        st.rerun()


def _problem(visitor: Visitor, data: str | bytes) -> Draft:
    draft = limits.checked(read_draft(data))
    sizes = {
        "states": len(draft.states),
        "symbols": len(draft.symbols),
        "sequences": len(draft.sequences),
    }
    say(visitor.tr("import.found_problem", **sizes))
    try:
        to_problem(draft)
    except InputError as error:
        say(visitor.tr("import.unfinished", message=error.message(visitor.tr)), "warning")
    return draft


def _observations(visitor: Visitor, text: str) -> Draft:
    tr, draft, skipped = visitor.tr, visitor.draft, []
    if draft.symbols and controls.switch(
        visitor.import_form, "take_symbols", tr("import.take_symbols")
    ):
        with controls.toolbar():
            by_character = controls.switch(
                visitor.import_form, "by_character", tr("import.by_character")
            )
            if controls.switch(
                visitor.import_form, "has_header", tr("import.has_header")
            ) and not text.lstrip().startswith(">"):
                heading, _, text = text.lstrip().partition("\n")
                skipped = [heading]
        found = find_symbols(text, draft.states, by_character, limits.OBSERVATIONS)
        limits.require_at_most("symbols", len(found), limits.SYMBOLS)
        draft = reshape.with_alphabet(replace(draft, unread=None), found)
        if draft.symbols != visitor.draft.symbols:
            say(
                tr("import.new_symbols", count=len(draft.symbols), symbols=list(draft.symbols)),
                "info",
            )
    reading = read_for(draft, text, limits.OBSERVATIONS)
    if len(reading.sequences) > 1 and controls.switch(
        visitor.import_form, "join", tr("import.join", count=len(reading.sequences))
    ):
        reading = reading.joined()
    if headings := [*skipped, *reading.headings]:
        say(tr("import.headings", lines=headings), "info")
    counts = {"count": len(reading.sequences), "total": sum(map(len, reading.sequences))}
    key = "import.found_labelled" if reading.true_states else "import.found_sequences"
    say(tr(key, first=[name or GAP for name in reading.sequences[0][: _PREVIEW + 1]], **counts))
    return edits.with_observations(draft, reading)


def _table(visitor: Visitor, kind: Table, text: str) -> Draft:
    tr, old = visitor.tr, visitor.draft
    found = _read_table(visitor, kind, limits.checked_table(text))
    limits.require_at_most("states", found.shape[0], limits.STATES)
    limits.require_at_most("symbols", found.shape[1], limits.SYMBOLS)
    draft = limits.checked(reshape.with_table(old, kind, found))
    if found.headings:
        say(tr("import.headings", lines=list(found.headings)), "info")
    section = next(grid for grid in fields.model_grids(draft, tr) if grid["name"] == kind)
    more = ["…"] * (len(section["columns"]) > _PREVIEW)
    heads = ["", *section["columns"][:_PREVIEW], *more]
    rows = zip(section["rows"], section["cells"], strict=True)
    body: list[list[str | Cell]] = [[name, *cells[:_PREVIEW], *more] for name, cells in rows]
    if "sums" in section:
        heads.append("Σ")
        for row, total, is_off in zip(body, section["sums"], section["off"], strict=True):
            row.append(Cell(total, "bad" if is_off else ""))
    table(heads, body, tr("import.understood"))
    if (draft.states, draft.symbols) != (old.states, old.symbols):
        names = {"states": list(draft.states), "symbols": list(draft.symbols)}
        say(tr("import.resizes", n=len(draft.states), m=len(draft.symbols), **names), "warning")
    return draft


def _read_table(visitor: Visitor, kind: Table, text: str) -> PastedTable:
    names = reshape.names_for(visitor.draft, kind)
    try:
        return read_cells(text, *names)
    except InputError as error:
        if error.code != "labels_or_data":
            raise
        choices = {key: visitor.tr(f"import.labels_{key}") for key in _LABELS}
        answer, store = visitor.import_form.labels, partial(setattr, visitor.import_form, "labels")
        controls.buttons("labels", visitor.tr("import.labels"), choices, answer, store)
        if answer is None:
            raise
        return read_cells(text, *names, labels=_LABELS[answer])
