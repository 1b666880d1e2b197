"""Describing each player in a scene by the network's inputs, which come from the board's odds and prices.

No input is plain cash. A player's *means* are the same before and after it mortgages a deed, so a scene can show a
purchase without saying how the money is raised.
"""

from ....model.holdings import MORTGAGED
from ....model.prices import HOTEL
from ...runtime.linking import hot, typed
from ...runtime.parts import Index
from ..engine.codes import NOBODY
from .layout import (
    AFFORDED,
    AMOUNTS,
    BUILT,
    DEEDS,
    GROUPS,
    LARGEST_GROUP,
    LEVELS,
    ONE_RIVAL,
    PART,
    PLACE,
    PLEDGED,
    RESTS,
    SCATTERED,
    SEATS,
    SWAPPABLE,
    TURN,
    Inputs,
    Judgement,
    Network,
)


@typed
def describe(net: Network, j: Judgement) -> None:
    """Fill `j.inputs` for each player who is still in the game."""
    _count_deeds(net, j)
    _keep_accounts(net, j)
    before = 0
    for offset in range(j.scene.players):
        seat = j.scene.mover + offset - j.scene.players * (j.scene.mover + offset >= j.scene.players)
        if j.scene.tokens[seat].alive:
            inputs = j.inputs[seat]
            inputs.count = 0
            _add(inputs, TURN + (j.alive - 1) * SEATS + before, 1.0)
            _add(inputs, PLACE + j.scene.tokens[seat].place, 1.0)
            _add_amounts(net, j, seat, _add_groups(net, j, seat))
            before += 1


@hot
def _count_deeds(net: Network, j: Judgement) -> None:
    scene, j.alive = j.scene, 0
    for seat in range(scene.players):
        own, cash = j.accounts[seat], scene.tokens[seat].cash
        own.means = own.raisable = own.worth = cash
        own.debt = own.income = own.takings = own.spared = 0.0
        j.alive += scene.tokens[seat].alive
        for number in range(GROUPS):
            own.held[number] = 0
        for rival in range(SEATS):
            own.shared_with[rival] = 0
    for number in range(GROUPS):
        group, unsold, holders = net.groups[number], 0, 0
        for deed in range(group.first, group.first + group.size):
            if scene.owner[deed] == NOBODY:
                unsold += 1
            else:
                j.accounts[scene.owner[deed]].held[number] += 1
                holders |= 1 << scene.owner[deed]
        j.unsold[number], j.holders[number] = unsold, holders
        for seat in range(scene.players if group.house_cost and not unsold else 0):
            partner = _sole_rival(j, number, seat) if j.accounts[seat].held[number] else NOBODY
            if partner != NOBODY:
                j.accounts[seat].shared_with[partner] += 1


@hot
def _sole_rival(j: Judgement, number: Index, seat: int) -> int:
    rivals = j.holders[number] & ~(1 << seat)
    for rival in range(SEATS):
        if rivals == 1 << rival:
            return rival
    return NOBODY


@hot
def _keep_accounts(net: Network, j: Judgement) -> None:
    scene, j.houses, j.top_rent = j.scene, net.houses, 0.0
    for index in range(DEEDS):
        j.arrivals[index] = 0.0
    for seat in range(scene.players):
        landings = net.reach[scene.tokens[seat].place].landings
        for index in range(DEEDS if scene.tokens[seat].alive else 0):
            j.arrivals[index] += landings[index]
    for number in range(GROUPS):
        group = net.groups[number]
        for index in range(group.first, group.first + group.size):
            deed, seat, j.rents[index] = net.deeds[index], scene.owner[index], 0.0
            if seat == NOBODY:
                continue
            own, built = j.accounts[seat], scene.built[index]
            if built == MORTGAGED:
                own.debt += deed.mortgage
                own.worth += deed.price - deed.mortgage
                continue
            if not group.house_cost:
                j.rents[index] = deed.rents[own.held[number] - 1]
                own.means += deed.mortgage
            elif own.held[number] < group.size:
                j.rents[index] = deed.rents[0]
                own.means += deed.mortgage
            else:
                j.rents[index] = deed.rents[built] if built else 2 * deed.rents[0]
            j.houses -= built if built < HOTEL else 0
            own.raisable += deed.mortgage + built * group.house_cost / 2
            own.worth += deed.price + built * group.house_cost
            rent, own_arrival = j.rents[index], net.reach[scene.tokens[seat].place].landings[index]
            own.income += deed.visits * rent
            own.takings += (j.arrivals[index] - own_arrival) * rent
            own.spared += own_arrival * rent
            j.top_rent = max(j.top_rent, rent)


@hot
def _add_groups(net: Network, j: Judgement, seat: Index) -> float:
    """Returns the most that the player's income would rise if it spent all its means on one group."""
    own, inputs, best_rise = j.accounts[seat], j.inputs[seat], 0.0
    for number in range(GROUPS):
        group, held = net.groups[number], own.held[number]
        if group.house_cost and held == group.size:
            best_rise = max(best_rise, _add_whole_group(net, j, seat, number))
        elif held:
            rest, partner = SWAPPABLE + j.unsold[number], _sole_rival(j, number, seat)
            if not j.unsold[number]:
                is_swappable = partner != NOBODY and own.shared_with[partner] > int(group.house_cost > 0)
                rest = SCATTERED if partner == NOBODY else SWAPPABLE if is_swappable else ONE_RIVAL
            _add(inputs, PART + (number * LARGEST_GROUP + held - 1) * RESTS + rest, 1.0)
    return best_rise


@hot
def _add_whole_group(net: Network, j: Judgement, seat: Index, number: Index) -> float:
    group, inputs, budget = net.groups[number], j.inputs[seat], j.accounts[seat].means
    buildings, mortgages, income = 0, 0, 0.0
    for index in range(group.first, group.first + group.size):
        is_mortgaged = j.scene.built[index] == MORTGAGED
        buildings, mortgages = buildings + max(j.scene.built[index], 0), mortgages + is_mortgaged
        budget, income = (
            budget - is_mortgaged * net.deeds[index].mortgage,
            income + net.deeds[index].visits * j.rents[index],
        )
    most = HOTEL * group.size if buildings + j.houses >= (HOTEL - 1) * group.size else buildings + j.houses
    afforded = min(buildings + max(budget, 0.0) / group.house_cost, most) / group.size
    _add_level(inputs, BUILT + number * (LEVELS + 1), buildings / group.size)
    _add_level(inputs, AFFORDED + number * (LEVELS + 1), afforded)
    _add(inputs, PLEDGED + number, mortgages / group.size)
    below, beyond = int(afforded), afforded - int(afforded)
    return (1 - beyond) * group.incomes[below] + beyond * group.incomes[below + 1] - income


@hot
def _add_amounts(net: Network, j: Judgement, seat: Index, best_rise: float) -> None:
    own, inputs, token = j.accounts[seat], j.inputs[seat], j.scene.tokens[seat]
    landings, rent, unsold = net.reach[token.place].landings, -own.spared, 0
    unmet = usually_unmet = ruin = usual_ruin = for_sale = 0.0
    for index in range(DEEDS):
        rent += landings[index] * j.rents[index]
    for number in range(GROUPS):
        unsold += j.unsold[number]
    for index in range(DEEDS if unsold else 0):
        for_sale += landings[index] * (j.scene.owner[index] == NOBODY)
    for index in range(DEEDS if j.top_rent > own.means else 0):
        due, chance, visits = j.rents[index], landings[index], net.deeds[index].visits
        if due > max(own.means, 0.0) and j.scene.owner[index] != seat:
            short, is_ruinous = due - max(own.means, 0.0), due > own.raisable
            unmet, usually_unmet = unmet + chance * short, usually_unmet + visits * short
            ruin, usual_ruin = ruin + chance * is_ruinous, usual_ruin + visits * is_ruinous
    values = (
        _squashed(own.means, 150),
        _squashed(own.means, 800),
        _squashed(own.means, 5000),
        _squashed(own.debt, 800),
        _squashed(own.worth, 3000),
        _squashed(own.income, 15),
        _squashed(own.income, 120),
        _squashed(best_rise, 60),
        _squashed(own.takings, 200),
        _squashed(rent, 150),
        _squashed(unmet, 80),
        _squashed(usually_unmet, 60),
        2 * ruin,
        4 * usual_ruin,
        for_sale,
        unsold / DEEDS,
        token.jail_cards / 2,
        j.houses / net.houses,
        max(1 - j.houses / 8, 0.0),
    )
    for number in range(len(values)):
        _add(inputs, AMOUNTS + number, values[number])


@hot
def _squashed(amount: float, half: int) -> float:
    """Between -2 and 2, and 1 where the amount is `half`."""
    return 2 * amount / (abs(amount) + half)


@hot
def _add_level(inputs: Inputs, first: int, level: float) -> None:
    """A level between two whole numbers is shared between their inputs."""
    _add(inputs, first + int(level), 1 - (level - int(level)))
    _add(inputs, first + int(level) + 1, level - int(level))


@hot
def _add(inputs: Inputs, number: int, value: float) -> None:
    inputs.numbers[inputs.count], inputs.values[inputs.count] = number, value
    inputs.count += value != 0
