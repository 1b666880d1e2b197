"""Checking parameters before a run. papermill itself only warns of a misspelt name, and ignores types."""

import ast
import math
import re
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from ...files.loading import load
from ...files.reading import read_text
from ...files.rules import RULE_READERS
from ...inputs import InputError, Reader, at, brief, choice, flag, fold, whole
from ...model.dice_notation import read_dice
from ...simulated.token.plan import MOST_ROLLS
from .catalogue import read_notebook

# Parameters that mean the same in every notebook. Any other takes the type of its default.
_SHARED: dict[str, Reader] = RULE_READERS | {
    "dice": lambda value: read_dice(value).written,
    "seed": partial(whole, least=0),
    "rolls": partial(whole, least=1_000, most=MOST_ROLLS),
    "cash": partial(whole, least=0, most=100_000),
    "opponents": partial(whole, least=1),
    "games": partial(whole, least=100, most=10**6),
    "steps": partial(whole, least=1, most=1_000),
    "turns": partial(whole, least=1, most=1_000),
}


def declared_parameters(path: Path) -> dict[str, Any]:
    """The names and defaults in a notebook's parameters cell."""
    declared: dict[str, Any] = {}
    for cell in read_notebook(path).cells:
        if "parameters" in cell.metadata.get("tags", ()):
            try:
                for line in ast.parse(cell.source).body:
                    match line:
                        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if value:
                            declared[name] = _literal(value)
            except SyntaxError as error:
                raise InputError(f"{path}: the parameters cell is not plain Python: {error.msg}.") from None
    return declared


def _literal(value: ast.expr) -> Any:
    try:
        return ast.literal_eval(value)
    except ValueError:
        return None


def read_parameter_file(path: Path) -> list[tuple[str, Any]]:
    """The pairs in a YAML file, as text: YAML's own guesses would make 1e6 a string and 010 an eight."""
    with at(path):
        source = read_text(path).expandtabs(2)
        try:
            root, values = yaml.compose(source, yaml.BaseLoader), yaml.load(source, yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError) as error:
            raise InputError(f"not valid YAML: {' '.join(str(error).split())}") from None
        if root is None:
            return []
        if not isinstance(values, dict):
            raise InputError("expected one parameter a line, such as `jail_turns: 3`, with a space after the colon.")
        names = [fold(key.value) for key, _ in root.value]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise InputError(f"{repeated[0]!r} is given twice. Keep one.")
    edition = next((key for key in values if fold(key) == "edition"), None)
    if edition and (beside := path.parent / str(values[edition])).is_file():
        values[edition] = str(beside)
    return list(values.items())


def checked_parameters(notebooks: Iterable[Path], *sources: Iterable[tuple[str, Any]]) -> dict[Path, dict[str, Any]]:
    """For each notebook, the given parameters that it has, as values of the right type. A later source wins."""
    declared = {path: declared_parameters(path) for path in notebooks}
    names = dict.fromkeys(name for defaults in declared.values() for name in defaults)
    chosen = {name: value for source in sources for name, value in _once_each(source, names).items()}
    checked = {}
    for path, defaults in declared.items():
        checked[path] = {name: _read(name, chosen[name], defaults[name]) for name in chosen if name in defaults}
        _check_game(defaults | checked[path])
    return checked


def _once_each(pairs: Iterable[tuple[str, Any]], names: Iterable[str]) -> dict[str, Any]:
    chosen: dict[str, Any] = {}
    for written, value in pairs:
        name = choice(written, names, "parameter")
        if chosen.setdefault(name, value) != value:
            raise InputError(f"parameter {name} is given twice, as {chosen[name]} and as {value}. Keep one.")
    return chosen


def _read(name: str, value: Any, default: Any) -> Any:
    if default is None and str(value).strip().lower() in ("none", "null", "~", ""):
        return None
    by_type: dict[type, Reader] = {bool: flag, int: whole, float: _number, str: _string}
    with at(f"parameter {name}"):
        return (_SHARED.get(name) or by_type.get(type(default)) or _untyped)(value)


def _number(value: Any) -> float:
    try:
        if math.isfinite(number := float(value)):
            return number
    except (TypeError, ValueError):
        pass
    raise InputError(f"expected a number, such as 0.5, not {brief(value)}.")


def _string(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"expected text, not {brief(value)}.")
    return value.strip()


def _untyped(value: Any) -> Any:
    """A Python literal, or else text. papermill would turn all but these few types into text without a word."""
    if isinstance(value, str):
        if re.fullmatch(r"\s*[+-]?[1-9]\d{0,2}(,\d{3})+\s*", value):
            raise InputError(f"{value} could be one number or several. Write {value.replace(',', '')}, or a [list].")
        try:
            return _passable(ast.literal_eval(value))
        except InputError:
            raise
        except (ValueError, SyntaxError, TypeError):
            return value
    if isinstance(value, Mapping):
        return {key: _untyped(each) for key, each in value.items()}
    return [_untyped(each) for each in value] if isinstance(value, list) else value


def _passable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_passable(each) for each in value]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: _passable(each) for key, each in value.items()}
    if value is None or isinstance(value, str | int | float):
        return value
    raise InputError(f"{brief(value)} cannot be passed. Use numbers, text, lists, and dicts whose keys are text.")


def _check_game(parameters: Mapping[str, Any]) -> None:
    if parameters.get("edition") is not None:
        load(
            parameters["edition"],
            **{name: value for name, value in parameters.items() if name in RULE_READERS},
        )
