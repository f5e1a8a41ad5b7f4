"""What a paste or a file is, and the problem as it would be with it."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..engine.errors import InputError
from ..engine.model import TABLES
from ..engine.names import names_in
from ..engine.numeric import NUMERIC
from ..engine.tokens import NUMBER, Alphabet
from . import limits, pasting, reshape
from .cells import Row, cell_value
from .draft import SYMBOLS, Draft
from .edits import with_observations
from .families import fitted_to_data, with_family
from .problem import alphabet_of, read_for
from .readers import scripts
from .readers.alphabets import AnyWord, Numbers
from .readers.columns import role_named
from .readers.sequences import Observations, read_observations
from .readers.sheet import Ambiguous, Answers
from .readers.tables import read_cells
from .reading import corpus_in, is_problem_file, problem_in

KINDS = ("data", "corpus", *TABLES, "problem")
# Data is read as the model's own kind, as new symbols, or for a family of numbers.
READ_AS = ("model", "words", "characters", *NUMERIC)
_MOST_NUMBERED_SYMBOLS, _MOST_DISPERSION, _LONGEST_WORD = 6, 10, 20
_HIGHEST_ROW_SUM = 1.25  # a row with a slip in it is still one of probabilities


class Imported(NamedTuple):
    draft: Draft
    notes: Row = ()
    data: Observations | None = None
    assumed: InputError | None = None
    is_whole: bool = False
    is_corpus: bool = False


def kinds_of(text: str, draft: Draft) -> list[str]:
    """What a text is. A square table with no labels can be A or B."""
    if is_problem_file(text):
        return ["problem"]
    if len(text) <= limits.TABLE_LENGTH:
        named = [name for name in scripts.parts(text) if name in (*TABLES, "means", "rates")]
        if "transition" in named and len(named) > 1:
            return ["problem"]
        if tables := _tables_like(text, draft, named):
            return tables
    with suppress(InputError):
        if _asks_or_reads(text, draft):
            return ["data"]
    with suppress(InputError):
        found = corpus_in(text, {}, limits.OBSERVATIONS)
        tags, header = (
            set(chain(*found.true_states or ())),
            found.table and found.table.column_labels,
        )
        is_said = "state" in map(role_named, header or ())
        if is_said or not (len(tags) == 1 or found.times or _family_of(tags) != SYMBOLS):
            return ["corpus"]
    return ["data"]


def proposed_reading(text: str, draft: Draft) -> str:
    """The model's own kind, unless the data is plainly of another. A slip is no reason."""
    try:
        _asks_or_reads(text, draft)
        return "model"
    except InputError as error:
        code = error.code
    with suppress(InputError):
        words = _words(text, Numbers())
        if code != "not_a_count" and _is_mostly_known(words, draft):
            return "model"
        return _family_of(words).replace(SYMBOLS, "words")
    with suppress(InputError):
        words = _words(text, AnyWord(has_gaps=True))
        if not _is_mostly_known(words, draft):
            return "characters" if len(words) == 1 or len(words[0]) > _LONGEST_WORD else "words"
    return "model"


def imported(text: str, draft: Draft, kind: str, read_as: str, answers: Answers) -> Imported:
    if kind == "problem":
        found, assumed = problem_in(text if is_problem_file(text) else limits.checked_table(text))
        return Imported(limits.checked(found), assumed=assumed, is_whole=True)
    if kind == "corpus":
        result = _with_corpus(draft, corpus_in(text, answers, limits.OBSERVATIONS))
    elif kind == "data":
        result = _with_data(draft, text, read_as, answers)
    else:
        name = next(name for name in TABLES if name == kind)
        names = pasting.names_for(draft, name)
        table = read_cells(limits.checked_table(text), *names, answers, resizes=True)
        limits.require_at_most("states", table.shape[0], limits.STATES)
        limits.require_at_most("symbols", table.shape[1], limits.SYMBOLS)
        result = Imported(pasting.with_table(draft, name, table), table.notes)
    new = limits.checked(result.draft)
    if draft.example and (new.states, new.symbols) != (draft.states, draft.symbols):
        new = replace(new, title="", example=None)  # it is no longer that example
    return result._replace(draft=new, is_corpus=kind == "corpus")


def _family_of(words: Collection[str]) -> str:
    """A few small whole numbers are symbols, and those as close together as counts are counts."""
    if not all(map(NUMBER.fullmatch, words)):
        return SYMBOLS
    values = np.array(list(words), dtype=float)
    with np.errstate(all="ignore"):
        if (
            (values < 0).any()
            or (values % 1).any()
            or values.var() > _MOST_DISPERSION * values.mean()
        ):
            return "gaussian"
    is_few = len(set(values)) <= _MOST_NUMBERED_SYMBOLS and values.max() < 10
    return SYMBOLS if is_few else "poisson"


def _asks_or_reads(text: str, draft: Draft) -> bool:
    """Whether the model takes the text as data, with any true states that it has."""
    with suppress(Ambiguous):
        found = read_for(draft, text, limits.OBSERVATIONS)
        return bool(found.true_states) or "ignore" not in found.roles
    return True


def _tables_like(text: str, draft: Draft, named: list[str]) -> list[str]:
    """By its name, or if it holds probabilities, by its labels or else its size."""
    table = None
    for labels in ("both", "left", "top", "none"):
        with suppress(InputError):
            answers, names = {"labels": labels, "reading": "plain"}, draft.states + draft.symbols
            table = read_cells(limits.checked_table(text), names, names, answers, resizes=True)
    if table is None or named:
        return named[:1] if table and named[0] in TABLES else []
    table = table.turned() if table.shape[1] == 1 else table
    values = [cell_value(cell) or 0 for cell in table.cells[-1]]
    if (
        min(values) < 0
        or sum(values) > _HIGHEST_ROW_SUM
        or not re.search(r"[./,%]", "".join(chain(*table.cells)))
    ):
        return []
    if table.shape[0] == 1:
        return ["start"]
    tops = set(table.column_labels or [""])
    fitting = {
        "transition": (
            tops >= set(draft.states),
            table.shape[1] == table.shape[0] + draft.tables.has_end,
        ),
        "emission": (
            tops >= set(draft.emission_columns),
            table.shape[0] != table.shape[1] or table.shape[1] == len(draft.symbols),
        ),
    }
    return [name for name, fits in fitting.items() if fits == max(fitting.values())]


def _words(text: str, alphabet: Alphabet) -> list[str]:
    """The observations, with the first answer to every question."""
    answers: dict[str, str] = {}
    while True:
        try:
            found = read_observations(text, alphabet, None, answers, limits.OBSERVATIONS)
        except Ambiguous as question:
            answers[question.argument] = question.options[0]
        else:
            if words := [word for word in chain(*found.sequences) if word]:
                return words
            raise InputError("only_gaps")


def _is_mostly_known(words: list[str], draft: Draft) -> bool:
    alphabet = alphabet_of(draft)
    pieces = [
        piece
        for word in words[:1000]
        for piece in ([word] if word.isdigit() else alphabet.pieces(word))
    ]
    return 4 * sum(bool(alphabet.find(piece)) for piece in pieces) >= 2.6 * len(pieces)


def _with_data(draft: Draft, text: str, read_as: str, answers: Answers) -> Imported:
    states, most = Alphabet(draft.states), limits.OBSERVATIONS
    if read_as == "model":
        found = read_for(draft, text, most, answers)
    elif read_as in NUMERIC:
        found = read_observations(text, Numbers(), states, answers, most)
        NUMERIC[read_as].encode_many(found.sequences)
        draft = with_family(with_observations(draft, found), read_as)
        with suppress(InputError):
            draft = fitted_to_data(draft)
    else:
        found = read_observations(text, AnyWord(has_gaps=True), states, answers, most)
        found = _as_symbols(found, draft.symbols, read_as == "characters", text.lstrip()[:1] == ">")
        symbols = sorted(set(chain(*found.sequences)) - {""}, key=_numbers_first)
        limits.require_at_most("symbols", len(symbols), limits.SYMBOLS)
        bare = replace(draft, sequences=(), true_states=None, times=None, unread=None)
        draft = reshape.with_alphabet(with_family(bare, SYMBOLS), tuple(symbols))
    return Imported(with_observations(draft, found), found.notes, found)


def _as_symbols(found: Observations, old: Row, by_character: bool, is_fasta: bool) -> Observations:
    """Spellings that differ in case, or as 2 and 2.0 do, are one symbol."""
    rows = found.sequences
    if by_character:
        rows = tuple(tuple(char for word in row for char in word or [""]) for row in rows)
    known, spellings = Alphabet(old), dict[str, str]()
    for word in dict.fromkeys(chain(*rows)):
        plain = re.sub(r"^(-?\d+)\.0*$", r"\1", word.upper() if is_fasta else word)
        spellings[word] = known.find(word) or spellings.setdefault(f"\0{plain.casefold()}", plain)
    rows = tuple(tuple(map(spellings.__getitem__, row)) for row in rows)
    if list(map(len, rows)) != list(map(len, found.sequences)):
        return Observations(rows, notes=found.notes)
    return replace(found, sequences=rows)


def _numbers_first(word: str) -> tuple[float, str]:
    return float(word) if NUMBER.fullmatch(word) else np.inf, word


def _with_corpus(draft: Draft, found: Observations) -> Imported:
    states, symbols = (
        tuple(names_in(list(rows or ()))) for rows in (found.true_states, found.sequences)
    )
    limits.require_at_most("states", len(states), limits.STATES)
    if (family := _family_of(list(chain(*found.sequences)))) == "gaussian":
        blank = replace(reshape.blank(states, ("v1",)), graph=draft.graph)
        return Imported(with_family(with_observations(blank, found), family), found.notes, found)
    limits.require_at_most("symbols", len(symbols), limits.SYMBOLS)
    if not (set(states) <= set(draft.states) and set(symbols) <= set(draft.symbols)):
        draft = replace(reshape.blank(states, symbols), graph=draft.graph)
        draft = reshape.with_end(draft, len(found.sequences) > 1)  # sentences end
    return Imported(with_observations(draft, found), found.notes, found)
