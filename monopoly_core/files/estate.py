"""A board's properties, checked as a whole. Only work with money needs that, so loading does not."""

from ..inputs import InputError, at
from ..model.arguments import require_game
from ..model.estate import Estate
from ..model.game import Game
from ..model.prices import HOTEL


def read_estate(game: Game) -> Estate:
    estate = Estate(require_game(game))
    if not estate.deeds:
        raise InputError(
            f"the board {game.name!r} has no prices. Give its properties a price and a rent, as in "
            '{ name = "Elm Street", group = "brown", price = 60, rent = 4 }.'
        )
    for square in estate.deeds:
        with at(f"{game.name}: {game.labels[square]}"):
            _check_deed(estate, square)
    return estate


def _check_deed(estate: Estate, square: int) -> None:
    deed, siblings = estate.deeds[square], estate.siblings(square)
    if not deed.rent:
        raise InputError("it has a price but no rent. Add rent or dice_rent.")
    if deed.kind == "railroad" and len(deed.rent) == HOTEL + 1 != len(siblings):
        raise InputError("it has six rents like a street, but no house_cost. Add one.")
    first = estate.deeds[siblings[0]]
    if first.rent and (deed.kind, deed.house_cost is None) != (first.kind, first.house_cost is None):
        raise InputError(
            f"it is another kind of property than {estate.game.labels[siblings[0]]}, which is in its group. "
            "Give them the same money keys, or different groups."
        )
    alike = sum(estate.deeds[sibling].kind == deed.kind for sibling in siblings)
    if deed.kind != "street" and len(deed.rent) < alike:
        raise InputError(f"its group has {alike} properties. Give a rent for each number owned.")
