"""The examples in each language."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from ..language.messages import LANGUAGES, Translator
from .draft import Draft
from .examples import NAMES, example_draft
from .reshape import with_states, with_symbols


@cache
def local_example(name: str, tr: Translator) -> Draft:
    draft, words = replace(example_draft(name), example=name), tr.section("name")
    states, symbols = ([words.get(n, n) for n in names] for names in (draft.states, draft.symbols))
    return _renamed(draft, tr(f"example.{name}.title"), states, symbols)


def example_name(draft: Draft, tr: Translator) -> str | None:
    """The example that a draft is, if it is unedited."""
    name = draft.example
    return name if name in NAMES and draft == local_example(name, tr) else None


def translated(draft: Draft, tr: Translator) -> Draft:
    """An example's own names in another language. Edits and the user's names stay as they are."""
    if draft.example not in NAMES or draft.unread is not None:
        return draft
    versions = [local_example(draft.example, Translator(language)) for language in LANGUAGES]
    new = local_example(draft.example, tr)

    def swapped(names_of: Callable[[Draft], tuple[str, ...]]) -> list[str]:
        words = {
            a: b for old in versions for a, b in zip(names_of(old), names_of(new), strict=True)
        }
        result = [words.get(name, name) for name in names_of(draft)]
        return result if len(set(result)) == len(result) else list(names_of(draft))

    (title,) = swapped(lambda each: (each.title,))
    return _renamed(
        draft, title, swapped(lambda each: each.states), swapped(lambda each: each.symbols)
    )


def _renamed(draft: Draft, title: str, states: list[str], symbols: list[str]) -> Draft:
    draft = with_states(replace(draft, title=title), states, range(len(states)))
    return with_symbols(draft, symbols, range(len(symbols)))
