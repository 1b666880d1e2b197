"""Reading text files, and TOML, as people really save them."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from ..inputs import InputError, brief
from ..inputs.values import AMBIGUOUS_NUMBER
from .encodings import decode

LARGEST_FILE = 2_000_000

_SYNTAX_HINTS = {
    r"[“”‘’„]": 'Use straight quotes ("), not curly ones.',
    "\u200b": "The line holds an invisible space. Retype it.",
    "^```": "Remove the lines of backticks: they belong to the page that this was copied from.",
    r"=\s*(True|False|TRUE|FALSE)\b": "Write true and false in lower case.",
    r"=\s*(?!true|false)([^\W\d]|\d+[dD]\d)": 'Put text in double quotes, as in dice = "2d6".',
    r"\d(,0\d\d|\.\d{3}\.\d{3}| \d{3})\b|=\s*\d+,\d{3}\b": "Write thousands with no separator, as in 1200.",
}
_LIST_OF_RENTS = re.compile(r"(?i)#[^\n]*|rent[\"']?\s*=\s*\[([\d\s,]*)\]")

_POSSIBLY_ONE_AMOUNT = re.compile(r"(?<!\d)(?=(?:(\d{1,20})\s*,\s*)?(\d{1,3}),(\d{3})\b)")


def file_path(value: Any) -> Path:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise InputError(f"expected the name of a file, not {brief(value)}.")
    if not Path(value).name.strip() or str(value).endswith(("/", os.sep)) or os.path.isdir(value):
        raise InputError(f"{str(value)!r} names {'a folder' if str(value).strip() else 'nothing'}. Give a file's name.")
    return Path(value)


def read_text(path: Path, encoding: str | None = None) -> str:
    """The file's text, with plain spaces and line endings. Without `encoding`, the encoding is found from the bytes."""
    if not path.is_file():
        raise InputError("this is a folder. Name a file in it." if path.is_dir() else "no such file.")
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.") from None
    if len(raw) > LARGEST_FILE:
        raise InputError(f"the file is too large. The limit is {LARGEST_FILE:,} bytes.")
    text = re.sub("[\u00a0\u2007\u202f]", " ", decode(raw, path.name, encoding))
    return re.sub(r"\r(\r*\n)?", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def read_toml(path: Path, encoding: str | None = None) -> dict[str, Any]:
    source = read_text(path, encoding)
    try:
        tables = tomllib.loads(source, parse_float=float_unless_ambiguous)
    except RecursionError:
        raise InputError("lists or tables are nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}.{_syntax_hint(source, str(error))}") from None
    _refuse_split_amounts(source)
    return tables


def float_unless_ambiguous(written: str) -> float | str:
    """2.000 stays as it was written, so that it is refused wherever a whole number is wanted."""
    return written if AMBIGUOUS_NUMBER.fullmatch(written) else float(written)


def _refuse_split_amounts(source: str) -> None:
    """In a list, 1,200 is two numbers. It was meant as one if the rents leap a hundredfold there, or dip and rise."""
    for found in _LIST_OF_RENTS.finditer(source) if re.search(r",\d{3}", source) else ():
        for pair in _POSSIBLY_ONE_AMOUNT.finditer(found[1] or ""):
            before, thousands, units = (int(each or 0) for each in pair.groups())
            if thousands and (units >= 100 * thousands or before > thousands < units):
                line = source.count("\n", 0, found.start(1)) + 1
                raise InputError(
                    f"line {line}: {thousands},{units} is ambiguous: it could be one amount or two. "
                    f"Write {thousands}{units} for one, or {thousands}, {units} for two."
                )


def _syntax_hint(source: str, message: str) -> str:
    place = re.search(r"line (\d+)", message)
    if not place:
        return " Look for a bracket or quote that is never closed."
    line = source.split("\n")[int(place[1]) - 1]
    outside_strings = re.sub(r'"[^"]*"', '""', line)
    hints = [hint for pattern, hint in _SYNTAX_HINTS.items() if re.search(pattern, outside_strings)]
    return f" The line is {line.strip()[:100]!r}." + "".join(f" {hint}" for hint in hints[:1])
