"""The table as the browser gets it: the players and the deeds, with every amount and reason in words."""

from typing import Any

from ...model.currency import amount_text
from ...model.prices import HOTEL
from ...simulated.games.engine import codes
from ...simulated.games.players.view import Square
from .managing import is_tradable, why_no_step
from .moments import Moment


def sentence(clause: str) -> str:
    return clause and f"{clause[0].upper()}{clause[1:].removesuffix('.')}."


def players_of(moment: Moment) -> list[dict[str, Any]]:
    window, lineup = moment.window, moment.lineup
    return [
        {
            "name": each.name,
            "role": "you" if each.seat == lineup.seat else player.name,
            "cash": amount_text(window.game.currency, each.cash),
            "place": None if each.bankrupt else len(window.squares) if each.jailed else each.square.number,
            "cards": each.jail_cards,
        }
        for each, player in zip(window.players, lineup.players, strict=True)
    ]


def deeds_of(moment: Moment) -> list[dict[str, Any]]:
    """Group by group, with the person's whole groups of streets first, since those are where the person builds."""
    me = moment.window.names[moment.lineup.seat]
    groups = moment.window.groups.values()
    ordered = sorted(groups, key=lambda group: not all(each.owner == me and each.house_cost for each in group))
    return [_deed(moment, square) for group in ordered for square in group]


def _deed(moment: Moment, square: Square) -> dict[str, Any]:
    window, owner = moment.window, moment.window.lots[square.number].owner
    currency, is_utility = window.game.currency, window.deeds[square.number].kind == codes.UTILITY
    price, cost, loan = (amount_text(currency, each) for each in (square.price, square.house_cost, square.mortgage))
    rents, unit = ", ".join(amount_text(currency, each) for each in square.rents), " times the throw" * is_utility
    facts = [f"Price {price}. Mortgage {loan}." + f" A house costs {cost}." * bool(square.house_cost)]
    facts.append(f"Rents{', from no house to a hotel' if square.house_cost else ''}: {rents}{unit}.")
    if square.owner:
        facts.append(f"It now charges {amount_text(currency, square.rent)}{unit}.")
    return {
        "place": square.number,
        "owner": None if owner == codes.NOBODY else owner,
        "built": -1 if square.mortgaged else square.built,
        "price": price,
        "facts": " ".join(facts),
        "isTradable": is_tradable(moment, square.number),
        "steps": _steps(moment, square) if owner == moment.lineup.seat else [],
    }


def _steps(moment: Moment, square: Square) -> list[dict[str, Any]]:
    window = moment.window
    amounts = {
        codes.BUILD: ("Hotel" if square.built == window.estate.ladder[-2] else "Build", -square.house_cost),
        codes.SELL: ("Sell hotel" if square.built == HOTEL else "Sell", window.deeds[square.number].resale),
        codes.MORTGAGE: ("Mortgage", square.mortgage),
        codes.LIFT: ("Lift", -window.consult(codes.LIFTING_COST, square.number)),
    }
    actions = [codes.BUILD, codes.SELL] * bool(square.house_cost) + [codes.LIFT if square.mortgaged else codes.MORTGAGE]
    return [
        {
            "action": action,
            "verb": amounts[action][0],
            "amount": amount_text(window.game.currency, amounts[action][1], "+,").replace("-", "−"),
            "whyNot": sentence(why_no_step(moment, action, square.number)),
        }
        for action in actions
    ]


def ending_of(moment: Moment, resigned: bool) -> str:
    play, seat, names = moment.table.play, moment.lineup.seat, moment.lineup.setup.names
    when = f"in round {moment.as_turn_began.round}"
    if resigned:
        return f"You resigned {when}."
    if play.winner != codes.NOBODY:
        return f"{'You win' if play.winner == seat else f'{names[play.winner]} wins'} {when}" + (
            ", as the richest." if play.alive > 1 else "."
        )
    return f"You are bankrupt {when}." if play.seats[seat].bankrupt else f"The game is cut off {when}, with no winner."
