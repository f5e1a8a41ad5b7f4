"""Bytes to text."""

import re
from collections.abc import Iterable

import chardet

from ...engine.errors import InputError

_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_CHINESE = re.compile("[\u4e00-\u9fff]")
_UNICODE = ("utf-8", "utf-8-sig", "utf-16")


def as_text(data: str | bytes, words: Iterable[str] = ()) -> str:
    """The text of a paste or a file, with plain line ends and no mark or code fence.

    Chinese `words`, such as the names expected, rule out Windows-1252, which can't hold them and
    which is chardet's guess for half of all GBK files with few distinct characters.
    """
    if isinstance(data, bytes | bytearray):
        older = ["gb18030"] if _CHINESE.search("".join(words)) else ["gb18030", "cp1252"]
        guess = chardet.detect(
            data,
            include_encodings=[*_UNICODE, *older],
            no_match_encoding=older[-1],
            max_bytes=len(data) + 1,
        )
        try:
            data = data.decode(guess["encoding"] or "utf-8")
        except UnicodeDecodeError:
            raise InputError("not_text") from None
    if not isinstance(data, str):
        raise InputError(
            "wrong_type", name="data", expected="str | bytes", found=type(data).__name__
        )
    if "\0" in data:
        raise InputError("not_text")
    return _CODE_FENCE.sub("", data.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
