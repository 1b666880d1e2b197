"""Houses and hotels, from the bank's limited supply."""

from ....model.prices import HOTEL
from ...runtime.linking import hot, typed
from .codes import BANK, BUILT, SALE
from .ledger import houses_in, member, pay, record
from .table import Table


@hot
def in_stock(t: Table, square: int) -> int:
    """How many the bank has of the building, house or hotel, that this street would take next."""
    return t.play.hotels if t.play.lots[square].built == HOTEL - 1 else t.play.houses


@hot
def set_buildings(t: Table, square: int, buildings: int) -> None:
    """Set a street's number of buildings. The caller charges for new ones. Those removed fetch half their cost."""
    lot = t.play.lots[square]
    before, owner = lot.built, t.play.seats[lot.owner]
    if buildings == before:
        return
    t.play.houses += houses_in(before) - houses_in(buildings)
    t.play.hotels += int(before == HOTEL) - int(buildings == HOTEL)
    lot.built = buildings
    owner.buildings += buildings - before
    owner.resale += (buildings - before) * (t.board.squares[square].house_cost // 2)
    t.play.sets[t.board.squares[square].set].buildings += buildings - before
    if buildings < before:
        pay(t, BANK, lot.owner, (before - buildings) * (t.board.squares[square].house_cost // 2), SALE, square)
    record(t, BUILT, lot.owner, square, buildings, before, 0)


@typed
def sell_building(t: Table, square: int) -> None:
    """If the bank cannot swap a hotel for four houses, the whole set comes down to the houses that there are."""
    if t.play.lots[square].built < HOTEL or t.play.houses >= HOTEL - 1:
        set_buildings(t, square, t.play.lots[square].built - 1)
        return
    group = t.board.squares[square].set
    streets, houses = t.board.sets[group].size, t.play.houses
    for number in range(streets):
        houses += houses_in(t.play.lots[member(t, group, number)].built)
    for number in range(streets):
        set_buildings(t, member(t, group, number), (houses + number) // streets)


@hot
def lead(t: Table, square: int) -> int:
    """Above 0 if the street has more buildings than the average of its set, and below 0 if it has fewer."""
    group = t.board.squares[square].set
    return t.play.lots[square].built * t.board.sets[group].size - t.play.sets[group].buildings
