"""Money to and from the bank, and the choice between paying to leave jail and staying."""

from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from ..chains.linear import add_up
from ..files.estate import read_estate
from ..files.holdings import check_together, read_holding, read_holdings
from ..files.loading import vary
from ..inputs import InputError
from ..model.estate import Estate
from ..model.game import Deck, Game
from ..model.holdings import Holding
from ..model.movement import movement_of
from .charges import incomes, levels_earning, owned_so, warn_if_left_out
from .rates import outcome_rates, rolls_from, route_rates


def cash_flow(game: Game, holdings: Any = (), *, exact: bool = False) -> pd.DataFrame:
    """What the bank pays a player, per turn and per lap in the long run. What the player pays is negative.

    `holdings` are the player's own, whose buildings the repair cards charge for.
    """
    estate = read_estate(game)
    holding = read_holding(estate, holdings)
    check_together(estate, [holding])
    warn_if_left_out(game, "free_parking_pot")
    game = owned_so(estate, [holding], "mine").game
    flows, laps = _bank_flows(game, rolls_from(game, "turn", exact), holding)
    per_turn = pd.Series(flows | {"total": sum(flows.values())}).rename_axis("source")
    return pd.DataFrame({"per turn": per_turn, "per lap": per_turn / laps if laps else float("nan")})


def jail_policy(game: Game, opponents: Any = (), *, exact: bool = False) -> pd.DataFrame:
    """Cash per turn under each value of `jail_turns`, given what the opponents own. `best` marks the winner.

    `opponents` is one player's holdings, or a list of them. One's own rent comes in whether in jail or not.
    """
    estate = read_estate(game)
    owned = read_holdings(estate, opponents)
    if game.jail is None:
        raise InputError(f'the board {game.name!r} has no jail. Give one square kind = "jail".')
    if not game.rules.jail_ends_turn:
        raise InputError(
            f"on the board {game.name!r} a jailed token rolls on at once, so there is no stay in jail to choose. "
            "Load it with jail_ends_turn=True."
        )
    warn_if_left_out(game, "free_parking_pot", "rent_in_jail")
    game, levels, rows = owned_so(estate, owned, "theirs").game, levels_earning(owned), {}
    for jail_turns in (1, 2, 3):
        staying = Estate(vary(game, jail_turns=jail_turns))
        rolls = rolls_from(staying.game, "turn", exact)
        flows, _ = _bank_flows(staying.game, rolls, Holding(staying, {}))
        rents = incomes(staying, rolls)
        flows["rent"] = flows.pop("repairs") - sum(rents[item] for item in levels.items())
        rows[jail_turns] = flows | {"worth": sum(flows.values())}
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("jail_turns")
    return table.assign(best=table.index == table["worth"].astype(float).round(10).idxmax())


def _bank_flows(game: Game, rolls: np.ndarray, holding: Holding) -> tuple[dict[str, Any], Any]:
    movement, zero = movement_of(game), rolls[0] * 0
    outcomes, landings, draws = movement.outcomes, movement.landings, movement.draws
    rates = outcome_rates(movement, rolls)
    by_route = route_rates(movement, rates)
    taxes, payouts = np.array([*((square.tax, square.cash) for square in game.squares), (0, 0)]).T
    by_deck = add_up(by_route[draws.route], draws.deck, len(game.decks))
    means = [(rate, *_mean_card(deck, holding)) for rate, deck in zip(by_deck, game.decks, strict=True)]
    laps = rates @ outcomes.laps
    bonuses = rates @ _forward_landings_on_go(game) if game.rules.double_salary_on_go else zero
    flows = {
        "salary": (laps + bonuses) * game.bank.salary,
        "taxes": zero - by_route[landings.route] @ taxes[landings.place],
        **({"squares": zero + by_route[landings.route] @ payouts[landings.place]} if payouts.any() else {}),
        "cards": sum((rate * cash for rate, cash, _ in means), zero),
        "repairs": zero - sum(rate * repairs for rate, _, repairs in means),
        "jail fines": zero - rates[outcomes.pays_fine].sum() * game.bank.jail_fine,
    }
    return flows, laps


def _forward_landings_on_go(game: Game) -> np.ndarray:
    """For each outcome."""
    movement = movement_of(game)
    outcomes, landings, routes = movement.outcomes, movement.landings, movement.routes
    by_dice = (routes.arrival[outcomes.route] == 0) & (movement.throws.steps[outcomes.throw] > 0)
    onward = np.bincount(landings.route[(landings.place == 0) & (landings.distance > 0)], minlength=len(routes.end))
    return by_dice + onward[outcomes.route]


def _mean_card(deck: Deck, holding: Holding) -> tuple[Fraction, Fraction]:
    """The mean cash and the mean repair bill of one draw."""
    payments = [card.payment for card in deck.pile]
    repairs = sum(each.repairs[0] * holding.houses + each.repairs[1] * holding.hotels for each in payments)
    return Fraction(sum(each.cash for each in payments), len(payments)), Fraction(repairs, len(payments))
