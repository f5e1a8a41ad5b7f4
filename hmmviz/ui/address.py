"""Addresses: the problem and the view that one opens, and the one that opens what is shown."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..engine.errors import InputError
from ..examples import FIRST
from ..formats import limits, links
from ..formats.document import read_draft
from ..formats.draft import Draft
from ..text.catalog import LANGUAGES, Text
from ..text.translation import example_name, local_example
from .history import History
from .view import View
from .visitor import Visitor

FILE_VARIABLE = "HMMVIZ_FILE"


def language_for(query: Mapping[str, str], locale: str | None) -> Text:
    preferred = (query.get("lang") or "").lower()[:2], (locale or "").lower()[:2], "en"
    return Text(next(language for language in preferred if language in LANGUAGES))


def arrive(query: Mapping[str, str], locale: str | None) -> Visitor:
    """A visitor whose tab has shown nothing before."""
    t = language_for(query, locale)
    v = Visitor(local_example(FIRST, t), t)
    follow(v, query, locale)
    v.history = History()
    return v


def follow(v: Visitor, query: Mapping[str, str], locale: str | None) -> None:
    """Open an address. Undo brings back the problem that the tab had before."""
    v.t, v.dialog = language_for(query, locale), None
    try:
        v.open(_requested(v, query))
    except InputError as error:
        v.open(local_example(FIRST, v.t))
        v.view, v.bad_address = View(), error
        return
    v.view, count = View.read(query), len(v.draft.sequences)
    if not 1 <= v.view.sequence <= max(1, count):
        v.tell("error", v.t("error.no_such_sequence", number=v.view.sequence, count=count))
        v.view.sequence = 1


def query_of(v: Visitor, page: str) -> dict[str, str]:
    """The query that opens what the visitor sees."""
    if name := example_name(v.draft, v.t):
        problem = {"example": name}
    elif is_linkable(v):
        problem = {"m": v.packed}
    else:
        problem = {"unsaved": _fingerprint(v.packed)}
    return {**problem, **v.view.link_query(page), "lang": v.t.language}


def is_linkable(v: Visitor) -> bool:
    return v.memo("linkable", v.packed, lambda: links.fits_a_link(v.packed))


def lives_only_in_the_tab(v: Visitor) -> bool:
    return not is_linkable(v) and v.packed not in v.memo("served", None, _served_packed)


def _requested(v: Visitor, query: Mapping[str, str]) -> Draft:
    if "m" in query:
        return links.read_link(query["m"])
    if "unsaved" in query:
        known = (v.packed, *v.history.past, *v.history.future, *_served_packed())
        return _recognised(query["unsaved"], known)
    if "example" not in query and (served := _served()) is not None:
        return served
    return local_example(query.get("example", FIRST), v.t)


def _recognised(fingerprint: str, known: Iterable[str]) -> Draft:
    for packed in known:
        if _fingerprint(packed) == fingerprint:
            return links.unpack(packed)
    raise InputError("unsaved_address")


def _fingerprint(packed: str) -> str:
    return sha256(packed.encode()).hexdigest()[:10]


def _served() -> Draft | None:
    """The problem in the file that the server was started with."""
    if not (path := os.environ.get(FILE_VARIABLE)):
        return None
    try:
        return limits.checked(read_draft(Path(path).read_bytes()))
    except OSError:
        raise InputError("file_gone") from None


def _served_packed() -> list[str]:
    with suppress(InputError):
        if (served := _served()) is not None:
            return [links.pack(served)]
    return []
