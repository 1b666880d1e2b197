"""Random changes to a game in play, which lead to positions that no computer player would reach by itself."""

from monopoly_core.model.prices import HOTEL
from monopoly_core.simulated.games.engine.buildings import set_buildings
from monopoly_core.simulated.games.engine.codes import NO_MOVE, NOBODY
from monopoly_core.simulated.games.engine.decks import by_chance
from monopoly_core.simulated.games.engine.ledger import convey, houses_in, is_hotel, member, set_mortgage
from monopoly_core.simulated.games.engine.table import Table
from monopoly_core.simulated.runtime.linking import hot, typed


@typed
def upset(t: Table) -> None:
    """One change, such as a person might make or dice might bring."""
    kind = by_chance(t, 10)
    if kind < 4:
        _trade(t)
    elif kind < 6:
        _sell_deed(t)
    elif kind < 8:
        _rebuild(t, True)
    else:
        seat = _anyone(t)
        t.play.cash[seat] += by_chance(t, 801) - 400
    _mortgage_for_debts(t)


@typed
def deal_at_random(t: Table) -> None:
    """Turn a new game into any position: deeds, whole groups, houses, mortgages, cash and tokens."""
    sold, whole, pledged = min(by_chance(t, 200), 100), by_chance(t, 50), max(by_chance(t, 100) - 40, 0)
    for group in range(t.board.set_count):
        owner = _anyone(t) if by_chance(t, 10_000) < whole * sold else NOBODY
        for number in range(t.board.sets[group].size):
            if owner != NOBODY or by_chance(t, 100) < sold:
                convey(t, member(t, group, number), _anyone(t) if owner == NOBODY else owner)
    for _ in range(by_chance(t, 6)):
        _rebuild(t, False)
    for index in range(t.board.deed_count):
        square = t.board.members[index]
        is_free = t.play.lots[square].owner != NOBODY and not t.play.sets[t.board.squares[square].set].buildings
        if is_free and by_chance(t, 100) < pledged:
            set_mortgage(t, square, 1)
    riches = 200 << by_chance(t, 5) if by_chance(t, 20) else 10_000
    for seat in range(t.play.players):
        player, square = t.play.seats[seat], by_chance(t, t.board.size)
        player.jailed, player.tries = int(t.board.squares[square].move != NO_MOVE or not by_chance(t, 15)), 0
        player.square, t.play.cash[seat] = t.board.jail if player.jailed else square, by_chance(t, riches)
    t.play.seat = _anyone(t)


@hot
def _anyone(t: Table) -> int:
    while True:
        seat = by_chance(t, t.play.players)
        if not t.play.seats[seat].bankrupt:
            return seat


@typed
def _trade(t: Table) -> None:
    """One player gets all that is sold of a group, and another may get a group in return. Some cash goes either way."""
    first, second = _gather(t, NOBODY), NOBODY
    if first != NOBODY:
        second = _gather(t, first) if by_chance(t, 2) else NOBODY
        payee = _anyone(t) if second == NOBODY else second
        price = min(
            by_chance(t, 1000) - (0 if second == NOBODY else 500), t.play.cash[first] + t.play.seats[first].credit // 2
        )
        t.play.cash[first] -= price
        t.play.cash[payee] += price


@typed
def _gather(t: Table, not_for: int) -> int:
    """Give all the sold deeds of a split group to one of their owners, and return that owner, or NOBODY."""
    for _ in range(8):
        square = t.board.members[by_chance(t, t.board.deed_count)]
        group, owner = t.board.squares[square].set, t.play.lots[square].owner
        if (
            owner not in (NOBODY, not_for)
            and t.play.seats[owner].held[group] + t.play.sets[group].unsold < t.board.sets[group].size
        ):
            for number in range(t.board.sets[group].size):
                if t.play.lots[member(t, group, number)].owner not in (NOBODY, owner):
                    convey(t, member(t, group, number), owner)
            return owner
    return NOBODY


@typed
def _sell_deed(t: Table) -> None:
    square, buyer = t.board.members[by_chance(t, t.board.deed_count)], _anyone(t)
    deed, seller = t.board.squares[square], t.play.lots[square].owner
    if seller != buyer and not t.play.sets[deed.set].buildings:
        price = by_chance(t, 3 * deed.price)
        convey(t, square, buyer)
        t.play.cash[buyer] -= price
        if seller != NOBODY:
            t.play.cash[seller] += price


@typed
def _rebuild(t: Table, is_paid_for: bool) -> None:
    """Give a whole group any number of buildings that the bank has."""
    for _ in range(20):
        group = by_chance(t, t.board.set_count)
        whole, totals = t.board.sets[group], t.play.sets[group]
        if whole.takes_houses and totals.whole and not totals.mortgages:
            owner, buildings = t.play.lots[member(t, group, 0)].owner, by_chance(t, HOTEL * whole.size + 1)
            cash = t.play.cash[owner] - is_paid_for * (buildings - totals.buildings) * whole.cheapest_house
            if _is_in_stock(t, group, buildings) and cash > -t.play.seats[owner].credit // 2:
                for number in range(whole.size):
                    set_buildings(t, member(t, group, number), (buildings + number) // whole.size)
                t.play.cash[owner] = cash
                return


@typed
def _is_in_stock(t: Table, group: int, buildings: int) -> bool:
    houses, hotels, size = t.play.houses, t.play.hotels, t.board.sets[group].size
    for number in range(size):
        old, new = t.play.lots[member(t, group, number)].built, (buildings + number) // size
        houses, hotels = houses + houses_in(t, old) - houses_in(t, new), hotels + is_hotel(t, old) - is_hotel(t, new)
    return houses >= 0 and hotels >= 0


@typed
def _mortgage_for_debts(t: Table) -> None:
    """Cash below 0 is raised on deeds outside whole groups, and the rest is forgiven."""
    for seat in range(t.play.players):
        player = t.play.seats[seat]
        for index in range(player.deed_count):
            square = player.deeds[index]
            deed = t.board.squares[square]
            is_odd = not (deed.house_cost and t.play.sets[deed.set].whole)
            if t.play.cash[seat] < 0 and is_odd and not t.play.lots[square].mortgaged:
                set_mortgage(t, square, 1)
                t.play.cash[seat] += deed.mortgage
        t.play.cash[seat] = max(t.play.cash[seat], 0)
