"""The lessons: one TOML file each, in this folder. docs/lessons.md has the format."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from urllib.parse import parse_qsl, urlsplit

from ...language.messages import Translator
from ...problem.draft import Draft
from ...problem.examples import FIRST
from ...problem.link import read_link
from ...problem.translation import local_example
from ..facts import Facts

Words = str | dict[str, str]
"""The same in every language, or a text for each."""


@dataclass(frozen=True, eq=False)
class Card:
    address: str
    """The page, the problem, the view and the step, as in the browser's address bar."""
    point: str
    text: Words
    answer: str | int | None = None
    """A fact to type or to choose, or the number of the right choice."""
    choices: list[Words] = field(default_factory=list)
    hint: Words = ""
    edit: str | None = None
    """A cell to change `until` a fact changes, as the value `suggest` makes it do."""
    until: str = ""
    suggest: str = ""
    then: Words = ""
    then_at: str | None = None
    """Where the player goes once the question is answered, such as "step=5"."""

    @property
    def page(self) -> str:
        return urlsplit(self.address).path.strip("/")

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.address).query))

    @property
    def asks(self) -> bool:
        return self.answer is not None or self.edit is not None


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Words
    cards: list[Card]


@cache
def lessons() -> list[Lesson]:
    """In the order of their files' names."""
    found = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    tables = (tomllib.loads(f.read_text("utf-8")) for f in found if f.name.endswith(".toml"))
    return [Lesson(table["title"], [Card(**card) for card in table["card"]]) for table in tables]


def said(words: Words, tr: Translator) -> str:
    """In the reader's language, or else in the first that the lesson has."""
    return words if isinstance(words, str) else words.get(tr.language, next(iter(words.values())))


def problem_of(card: Card, tr: Translator) -> Draft:
    return facts_of(card, tr).draft


@cache
def facts_of(card: Card, tr: Translator) -> Facts:
    query = card.query
    draft = (
        read_link(query["m"]) if "m" in query else local_example(query.get("example", FIRST), tr)
    )
    return Facts(draft, query)
