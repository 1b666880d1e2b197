"""Building. The master tries a few numbers of buildings on each of its groups, and carries out the best plan."""

from .....model.holdings import MORTGAGED
from .....model.prices import HOTEL
from ....runtime.linking import hot, typed
from ...engine.codes import ACTIONS, BUILD, BUILDS, LEGAL, LIFT, NO_STEP, NOBODY, RAISES, TOO_DEAR
from ...engine.ledger import has_whole_set, lifting_cost, member
from ...engine.steps import flaw_in_step, step_at
from ...engine.table import Table
from .looking import ask_expert, chance, is_interrupting, look_ahead, means_of, moment
from .wits import Wits

_RESTING_ROUNDS, _WAKING_RISE = 3, 150


@typed
def next_step(t: Table, wits: Wits, seat: int) -> int:
    if not t.play.seats[seat].whole_sets:
        return ask_expert(t, wits, seat, BUILDS, 0, 0)
    is_planned = wits.planned_at == moment(t)
    step = _step_of_plan(t, wits, seat) if is_planned else NO_STEP
    may_go_on = t.play.seats[seat].whole_sets > 1 and wits.site != NOBODY and _is_done(t, wits)  # to another group
    if not step and (may_go_on or not is_planned):
        _plan(t, wits, seat)
        step = _step_of_plan(t, wits, seat)
    if step:
        return step
    step = ask_expert(t, wits, seat, BUILDS, 0, 0)
    return step if step % ACTIONS == LIFT else NO_STEP


@hot
def _is_done(t: Table, wits: Wits) -> bool:
    return t.play.sets[wits.site].buildings >= wits.target


@typed
def _step_of_plan(t: Table, wits: Wits, seat: int) -> int:
    if wits.site == NOBODY or _is_done(t, wits) or not has_whole_set(t, seat, wits.site):
        return NO_STEP
    square = int(t.play.sets[wits.site].next_site)
    step, cost = step_at(square, BUILD), t.board.squares[square].house_cost
    for number in range(t.board.sets[wits.site].size):
        square = member(t, wits.site, number)
        if t.play.lots[square].mortgaged:
            step, cost = step_at(square, LIFT), lifting_cost(t, square)
    flaw = flaw_in_step(t, seat, step)
    if flaw == TOO_DEAR and cost <= means_of(t, seat):
        return ask_expert(t, wits, seat, RAISES, cost, 0)
    return step if flaw == LEGAL else NO_STEP


@typed
def _plan(t: Table, wits: Wits, seat: int) -> None:
    wits.site, wits.planned_at, means, best = NOBODY, moment(t), means_of(t, seat), -1.0
    if t.play.turns < wits.resting_until and means < wits.waking_means:
        return
    for group in range(t.board.set_count):
        whole = t.board.sets[group]
        if not (whole.takes_houses and has_whole_set(t, seat, group)):
            continue
        built, debt = t.play.sets[group].buildings, _debt(t, group)
        most = min(built + (means - debt) // whole.cheapest_house, _room(t, group))
        if most > built and best < 0:
            look_ahead(t, wits, is_interrupting(t, wits))
            best = chance(wits, seat)
        target = built
        while target < most:  # each full row, and all that it can afford
            target = min((target // whole.size + 1) * whole.size, most)
            cost = debt + (target - built) * whole.cheapest_house
            merit = _chance_with(t, wits, seat, group, target, cost) + wits.settings.zeal * cost / 100
            if merit > best:
                wits.site, wits.target, best = group, target, merit
    if best >= 0 and wits.site == NOBODY:
        wits.resting_until, wits.waking_means = t.play.turns + _RESTING_ROUNDS * t.play.alive, means + _WAKING_RISE


@hot
def _debt(t: Table, group: int) -> int:
    debt = 0
    for number in range(t.board.sets[group].size):
        debt += t.play.lots[member(t, group, number)].mortgaged * lifting_cost(t, member(t, group, number))
    return debt


@hot
def _room(t: Table, group: int) -> int:
    """The most buildings that the group could have, with what the bank has left."""
    built, full = t.play.sets[group].buildings, (HOTEL - 1) * t.board.sets[group].size
    if built + t.play.houses < full:
        return built + t.play.houses
    return min(max(built, full) + t.play.hotels, HOTEL * t.board.sets[group].size)


@typed
def _chance_with(t: Table, wits: Wits, seat: int, group: int, buildings: int, cost: int) -> float:
    scene, whole = wits.judgement.scene, t.board.sets[group]
    scene.tokens[seat].cash = t.play.cash[seat] - cost
    for number in range(whole.size):
        scene.built[whole.first + number] = (buildings + number) // whole.size
    after = chance(wits, seat)
    for number in range(whole.size):
        lot = t.play.lots[member(t, group, number)]
        scene.built[whole.first + number] = MORTGAGED if lot.mortgaged else lot.built
    return after
