"""How each rule is read, and how it is written in a cell."""

from functools import partial
from typing import Any

from ..inputs import Reader, choice, flag, whole
from ..model.dice_notation import read_dice
from ..model.rules import Rules
from .prices import LARGEST_AMOUNT
from .speed import read_ownership, read_policy

LONGEST_STREAK = 20

RULE_READERS: dict[str, Reader] = {
    "dice": read_dice,
    "doubles": flag,
    "doubles_limit": partial(whole, least=0, most=LONGEST_STREAK),
    "jail_turns": partial(whole, least=1, most=3),
    "jail_doubles_roll_again": flag,
    "jail_ends_turn": flag,
    "nearest": partial(choice, options=("ahead", "either-way")),
    "chained_draws": flag,
    "speed_die": flag,
    "speed_policy": read_policy,
    "ownership": read_ownership,
    "free_parking_pot": flag,
    "double_salary_on_go": flag,
    "auctions": flag,
    "opening_bid": partial(whole, least=1, most=LARGEST_AMOUNT),
    "rent_in_jail": flag,
    "trading": flag,
    "mortgages": flag,
    "selling_buildings": flag,
    "between_turns": flag,
    "shuffle_after_draw": flag,
    "end_after_bankruptcies": partial(whole, least=0, most=7),
    "end_after_rounds": partial(whole, least=0, most=10**6),
    "richest_by": partial(choice, options=("worth", "cash")),
}


def rule_cells(rules: Rules) -> dict[str, Any]:
    return {name: value if isinstance(value, int) else str(value) for name, value in vars(rules).items()}
