"""Everything that one roll can do to a token, as one table of outcomes. Every exact result reads it."""

from weakref import WeakKeyDictionary

from ..arguments import require_game
from ..game import Game
from .rolls import plain_movement
from .speed_die import with_speed_die
from .tables import Movement

_MADE: WeakKeyDictionary[Game, Movement] = WeakKeyDictionary()


def movement_of(game: Game) -> Movement:
    """The game's table of outcomes. It is made once, and kept for as long as the game is."""
    movement = _MADE.get(require_game(game))
    if movement is None:
        movement = plain_movement(game)
        if game.rules.speed_die:
            movement = with_speed_die(game, movement)
        _MADE[game] = movement
    return movement
