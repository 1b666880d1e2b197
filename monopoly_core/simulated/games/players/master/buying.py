"""Buying and bidding. A deed's *valuation* is the price at which it is as good to pay as to let a rival pay."""

from ....runtime.linking import hot, typed
from ...engine.codes import NOBODY
from ...engine.raising import raisable
from ...engine.table import Table
from .looking import chance, deed_at, look_ahead, means_of
from .wits import Wits

_USUAL_SLOPE = 2e-4  # of the advantage, for each coin of the price


@typed
def buys(t: Table, wits: Wits, seat: int, square: int) -> bool:
    price, most = t.board.squares[square].price, 0
    for rival in range(t.play.players):
        if rival != seat and not t.play.seats[rival].bankrupt:
            most = max(most, raisable(t, rival))
    if price > means_of(t, seat) or most + 1 < price:  # an auction must then be cheaper
        return False
    if t.play.cash[seat] - price >= wits.settings.comfort:
        return True
    look_ahead(t, wits, False)
    if _advantage(t, wits, seat, square, _keenest_rival(t, seat, square), price) > -wits.settings.keenness:
        return True
    return bid(t, wits, seat, square) > price


@typed
def bid(t: Table, wits: Wits, seat: int, square: int) -> int:
    """The valuation is found by two steps of the secant method."""
    means = float(means_of(t, seat))
    if means <= t.board.squares[square].mortgage:
        return int(means)
    look_ahead(t, wits, False)
    rival = _keenest_rival(t, seat, square)
    price, slope = min(float(t.board.squares[square].price), means), _USUAL_SLOPE
    advantage = _advantage(t, wits, seat, square, rival, price)
    other = _within_reason(t, square, price + advantage / slope, means)
    if abs(other - price) > price / 4:
        slope = max((advantage - _advantage(t, wits, seat, square, rival, other)) / (other - price), _USUAL_SLOPE / 10)
    return int(_within_reason(t, square, wits.settings.bid * (price + advantage / slope), means))


@hot
def _within_reason(t: Table, square: int, price: float, means: float) -> float:
    """A deed is worth at least its mortgage. In a game that is all but decided, the network cannot tell."""
    deed = t.board.squares[square]
    return min(max(price, deed.mortgage), means, 6 * deed.price)


@typed
def _keenest_rival(t: Table, seat: int, square: int) -> int:
    """Of the rivals who could pay the price, the one who has most of the group, and then the richest."""
    deed, keenest, most = t.board.squares[square], NOBODY, (False, 0, -1)
    for rival in range(t.play.players):
        if rival != seat and not t.play.seats[rival].bankrupt:
            means = means_of(t, rival)
            keenness = (means >= deed.price, t.play.seats[rival].held[deed.set], means)
            if keenness > most:
                keenest, most = rival, keenness
    return keenest


@typed
def _advantage(t: Table, wits: Wits, seat: int, square: int, rival: int, price: float) -> float:
    """How much better it is for the master to get the deed at this price than for the rival to."""
    theirs = min(price, means_of(t, rival))
    return _chance_after_sale(t, wits, seat, square, seat, price) - _chance_after_sale(
        t, wits, seat, square, rival, theirs
    )


@typed
def _chance_after_sale(t: Table, wits: Wits, seat: int, square: int, buyer: int, price: float) -> float:
    scene, deed = wits.judgement.scene, deed_at(t, square)
    scene.owner[deed], scene.tokens[buyer].cash = buyer, t.play.cash[buyer] - price
    after = chance(wits, seat)
    scene.owner[deed], scene.tokens[buyer].cash = NOBODY, t.play.cash[buyer]
    return after
