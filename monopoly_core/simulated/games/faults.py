"""What a Python player did wrong in a game."""

from typing import NamedTuple

AT_ONCE = -1


class Fault(NamedTuple):
    """An exception, an illegal answer or an overrun of time by a Python player.

    `call` counts the player's decisions in that game from 0, or is AT_ONCE if it took none.
    """

    game: int
    seat: int
    decision: str
    call: int
    problem: str
