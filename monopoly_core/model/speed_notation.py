"""The Speed Die's policy and ownership, as users write them."""

import json
import math
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

from ..inputs import InputError, as_is, brief, fields, fold, has_items, ordered, sequence
from .speed import OWNERS, THE_REST, Ownership, Policy


def read_policy(value: Any) -> Policy:
    """A policy from the word "sum", {square or group: worth}, a list of favourites, or a function of a Choice."""
    value = _parsed(value)
    if isinstance(value, Policy):
        return value
    if callable(value):
        return Policy(function=value)
    if isinstance(value, str) and fold(value) == "sum":
        return Policy()
    if not has_items(value):
        wanted = [value] if isinstance(value, str) else ordered(value, '["Boardwalk", "orange"]')
        return Policy(tuple((name, float(len(wanted) - rank)) for rank, name in enumerate(wanted)))
    for name, worth in value.items():
        if not isinstance(worth, Real) or not math.isfinite(worth):
            raise InputError(f"the worth of {brief(name)} is {brief(worth)}. Give a number.")
    return Policy(tuple((name, float(worth)) for name, worth in value.items()))


def read_ownership(value: Any) -> Ownership:
    """An ownership from a dict that gives each owner its squares and groups, its holdings, or the word "rest"."""
    if isinstance(value := _parsed(value), Ownership):
        return value
    if not isinstance(value, Mapping):
        raise InputError(f'expected a table such as {{"mine": ["orange"], "theirs": "rest"}}, not {brief(value)}.')
    given = fields(value, dict.fromkeys(OWNERS, as_is), "owner")
    rest = [owner for owner, held in given.items() if isinstance(held, str) and fold(held) == THE_REST]
    if len(rest) > 1:
        raise InputError(f"{rest[0]} and {rest[1]} both have the rest. List the properties of one of them.")
    listed = tuple(pair for owner, held in given.items() if owner not in rest for pair in _held(owner, held))
    return Ownership(listed, *rest)


def _held(owner: str, held: Any) -> Iterator[tuple[Any, str]]:
    if has_items(held):
        yield from ((name, "mortgaged" if fold(str(level)) == "mortgaged" else owner) for name, level in held.items())
        return
    for each in [held] if isinstance(held, str | Integral) else sequence(held, '["orange", "Boardwalk"]'):
        yield from _held(owner, each) if isinstance(each, Mapping | list) else [(each, owner)]


def _parsed(value: Any) -> Any:
    """A list or a table, parsed if it came as JSON or TOML text, as it does from a command or a spreadsheet."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    for parse in (json.loads, lambda text: tomllib.loads(f"value = {text}")["value"]):
        with suppress(ValueError, RecursionError):
            return parse(value)
    raise InputError(f'cannot read {brief(value)}. Put each name in double quotes, as in {{"orange": 1}}.')
