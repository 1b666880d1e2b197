"""Everything that one roll can do to a token, as one table of outcomes. Every exact result reads it."""

from weakref import WeakKeyDictionary

from ..arguments import require_game
from ..game import Game
from ..house import HOUSE_RULES
from ..rule_kinds import Scope
from .rolls import plain_movement
from .speed_die import with_speed_die
from .tables import Movement

SCOPE = Scope(
    "the table of outcomes",
    "dice doubles doubles_limit jail_turns jail_doubles_roll_again jail_ends_turn nearest chained_draws "
    "speed_die speed_policy ownership",
    irrelevant=HOUSE_RULES,
)

_MADE: WeakKeyDictionary[Game, Movement] = WeakKeyDictionary()


def movement_of(game: Game) -> Movement:
    """The game's table of outcomes. It is made once, and kept for as long as the game is."""
    movement = _MADE.get(require_game(game))
    if movement is None:
        SCOPE.check(game.rules)
        movement = plain_movement(game)
        if game.rules.speed_die:
            movement = with_speed_die(game, movement)
        _MADE[game] = movement
    return movement
