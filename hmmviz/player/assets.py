"""JavaScript and CSS, ready to embed. There is no build step."""

import re
from functools import cache
from pathlib import Path

WEB = Path(__file__).with_name("web")

_IMPORT = re.compile(r'^import [^;]* from "([\w./]+)";\n', re.MULTILINE)
_INDENT_OR_COMMENT = re.compile(r"^ *(?://.*\n|/\*(?s:.*?)\*/\n?)?", re.MULTILINE)


@cache
def bundled(entry: Path) -> str:
    """A file with the modules that it imports, each once, and without its comments.

    The modules end up in one scope, so their top-level names must differ.
    """
    sources: dict[Path, str] = {}

    def include(path: Path) -> None:
        if path not in sources:
            text = path.read_text("utf-8")
            for relative in _IMPORT.findall(text):
                include((path.parent / relative).resolve())
            sources[path] = _IMPORT.sub("", text)

    include(entry)
    return _INDENT_OR_COMMENT.sub("", "\n".join(sources.values()))


def styles(kind: str) -> str:
    """What every player has, and what this kind adds."""
    return "".join(bundled(WEB / f"{name}.css") for name in dict.fromkeys(("player", kind)))
