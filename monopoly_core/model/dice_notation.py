"""Dice, written as "2d6", "1d6+1d4" or lists of faces."""

import json
import re

from ..inputs import InputError, at, brief, sequence, whole
from .dice import Dice

MOST_DICE = 20
MOST_FACES = 1_000
LARGEST_FACE = 1_000
MOST_TOTALS = 2_000

_EXAMPLE = '"2d6" or [[0, 1], [0, 1]]'


def read_dice(value: object) -> Dice:
    if isinstance(value, Dice):
        return value
    listed = sequence(_parse(value) if isinstance(value, str) else value, _EXAMPLE)
    _check_count(len(listed))
    dice = Dice(tuple(_read_die(die, number) for number, die in enumerate(listed, start=1)))
    if len(dice.totals) > MOST_TOTALS:
        raise InputError(f"these dice span {len(dice.totals):,} totals. The limit is {MOST_TOTALS:,}.")
    return dice


def _parse(written: str) -> object:
    terms = [re.fullmatch(r"\s*(\d{0,9})\s*[dD]\s*(\d{1,9})\s*", term) for term in written.split("+")]
    if all(terms):
        kinds = [(int(term[1] or 1), int(term[2])) for term in terms if term]
        _check_count(sum(number for number, _ in kinds))
        return [range(1, sides + 1) for number, sides in kinds for _ in range(number)]
    try:
        return json.loads(written)
    except (ValueError, RecursionError):
        raise InputError(f"cannot read {brief(written)} as dice. Write {_EXAMPLE}.") from None


def _check_count(dice: int) -> None:
    if not 1 <= dice <= MOST_DICE:
        raise InputError(f"{dice:,} dice are given. Use from 1 to {MOST_DICE}.")


def _read_die(value: object, number: int) -> tuple[int, ...]:
    with at(f"die {number}"):
        faces = sequence(value, "[1, 2, 3] in dice = [[1, 2, 3]]")
        if not 1 <= len(faces) <= MOST_FACES:
            raise InputError(f"it has {len(faces):,} faces. Use from 1 to {MOST_FACES:,}.")
        return tuple(sorted(whole(face, -LARGEST_FACE, LARGEST_FACE) for face in faces))
