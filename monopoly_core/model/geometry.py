"""How far a move goes on a given board, and how many doubles in a row must be told apart."""

from .game import Game, Move


def distance(game: Game, move: Move, square: int) -> int:
    """How far a move other than `to_jail` takes a token from a square; backward is negative.

    A move to the square that the token is already on goes all the way round.
    """
    size = len(game.squares)
    if move.kind == "by":
        return int(move.target)
    if move.kind == "to":
        return (int(move.target) - square) % size or size
    if move.kind == "back_to":
        return -((square - int(move.target)) % size or size)
    ahead = min((target - square) % size or size for target in game.groups[str(move.target)])
    behind = min((square - target) % size or size for target in game.groups[str(move.target)])
    return -behind if game.rules.nearest == "either-way" and behind < ahead else ahead


def streaks(game: Game) -> int:
    """How many values a token's count of doubles in a row can take: 3 in the standard game, for 0, 1 and 2.

    Where no number of doubles jails the token, the count is just 0 or 1, and 1 means "roll again".
    """
    rules = game.rules
    if not (rules.doubles and rules.dice.can_double):
        return 1
    if game.jail is None or rules.doubles_limit == 0:
        return 2
    # Even with a limit of one, doubles that open the jail may earn another roll, and that counts as 1.
    rolls_on_from_jail = rules.jail_doubles_roll_again and rules.jail_turns > 1
    return max(rules.doubles_limit, 2 if rolls_on_from_jail else 1)
