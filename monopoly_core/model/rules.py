"""The rules of a game. Each is defined in docs/board-file.md."""

from dataclasses import dataclass

from .dice import Dice
from .house import HouseRules
from .speed import ALL_UNSOLD, BY_THE_SUM, Ownership, Policy

STANDARD_DICE = Dice(((1, 2, 3, 4, 5, 6),) * 2)


@dataclass(frozen=True)
class MovementRules:
    dice: Dice = STANDARD_DICE
    doubles: bool = True
    doubles_limit: int = 3
    jail_turns: int = 1
    jail_doubles_roll_again: bool = False
    jail_ends_turn: bool = True
    nearest: str = "ahead"
    chained_draws: bool = True
    speed_die: bool = False
    speed_policy: Policy = BY_THE_SUM
    ownership: Ownership = ALL_UNSOLD


@dataclass(frozen=True)
class Rules(HouseRules, MovementRules):
    """The odds depend on the rules of movement alone."""
