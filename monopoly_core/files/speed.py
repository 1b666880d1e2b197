"""Reading the Speed Die's policy and ownership, and fitting them to a board."""

import json
import math
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from numbers import Integral, Real
from typing import Any

from ..inputs import InputError, as_is, at, brief, fields, fold, has_items, ordered, sequence
from ..model.arguments import find_places
from ..model.game import Game
from ..model.geometry import streaks
from ..model.speed import OWNERS, SPEED_FACES, THE_REST, Choice, Ownership, Policy
from ..model.speed_choices import choice_at, kind_of_choice, white_throws


def read_policy(value: Any) -> Policy:
    """The word "sum", {square or group: worth}, a list in order of preference, or a function of a Choice."""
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
    """{owner: squares and groups, or holdings, or "rest"}."""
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
    """In a command or a spreadsheet's cell, a list or a table is text: JSON or TOML."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    for parse in (json.loads, lambda text: tomllib.loads(f"value = {text}")["value"]):
        with suppress(ValueError, RecursionError):
            return parse(value)
    raise InputError(f'cannot read {brief(value)}. Put each name in double quotes, as in {{"orange": 1}}.')


def fitted_to_board(game: Game) -> Game:
    """Names become labels. A function is asked about every choice now, so that it cannot change its mind later."""
    policy, ownership = game.rules.speed_policy, game.rules.ownership
    with at("speed_policy"):
        worths = tuple((game.labels[square], worth) for square, worth in _by_square(game, policy.worths) if worth)
        answers = tuple(_answers(game, policy.function)) if policy.function and game.rules.speed_die else ()
    with at("ownership"):
        owned = _by_square(game, ownership.owners)
        if unpriced := [game.labels[square] for square, _ in owned if not game.squares[square].deed]:
            raise InputError(f"{unpriced[0]} has no price, so nobody can own it.")
    owners = tuple((game.labels[square], owner) for square, owner in owned if owner != ownership.rest)
    fitted = {"speed_policy": Policy(worths, answers, policy.function), "ownership": Ownership(owners, ownership.rest)}
    return replace(game, rules=replace(game.rules, **fitted))  # type: ignore[arg-type]


def _by_square(game: Game, pairs: tuple[tuple[Any, Any], ...]) -> list[tuple[int, Any]]:
    """A square overrides its group. "In Jail" stands for the squares that send a token there."""
    to_jail = [number for number, sq in enumerate(game.squares) if sq.move and sq.move.kind == "to_jail"]
    numbers, size = {label: [number] for number, label in enumerate(game.labels)}, len(game.squares)
    named = [(isinstance(name, str) and numbers.get(name)) or find_places(game, [name]) for name, _ in pairs]
    values: dict[int, Any] = {}
    for places, (name, value) in sorted(
        zip(named, pairs, strict=True), key=lambda each: (size in each[0], len(each[0])), reverse=True
    ):
        if named.count(places) > 1:
            raise InputError(f"{name!r} is given twice. Keep one.")
        values |= dict.fromkeys(to_jail if size in places else places, value)
    return sorted(values.items())


def _answers(game: Game, function: Callable[[Choice], Any]) -> Iterator[tuple[tuple[Any, ...], str]]:
    throws = {
        (dice, kind) for dice in white_throws(game) for face in SPEED_FACES if (kind := kind_of_choice(dice, face))
    }
    for square, doubles, (dice, kind) in product(range(len(game.squares)), range(streaks(game)), sorted(throws)):
        choice, _ = choice_at(game, square, doubles, dice, kind)
        answer = function(choice) if len(choice.options) > 1 else choice.options[0]
        if not isinstance(answer, str) or answer not in choice.options:
            raise InputError(
                f"on {choice.square}, for {kind} with the dice {dice}, the function gave {brief(answer)}. "
                f"Return one of choice.options, such as {choice.options[0]!r}."
            )
        if answer != choice.options[0]:
            yield choice[:-1], answer
