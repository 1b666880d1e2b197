"""The rules that only a player who wants them meets, each in a scripted scene."""

from collections import Counter

import pytest
from scenes import BUILDER, BUYER, IDLE, MISS, ORANGE, TO_VISIT_JAIL, Scene, waiting

import monopoly_core as mc

SPEEDY, CLASSIC = mc.load("us", speed_die=True), mc.load("us-classic")


def who(habits=IDLE, **methods):
    """A player that is idle but for these decisions. A value that is no function is its answer, and a list several."""

    def method(name, given):
        def answer(self, view, *about):
            if callable(given):
                return given(view, *about)
            if not isinstance(given, list):
                return given
            return next(vars(self).setdefault(f"_{name}", iter(given)), None)

        return answer

    made = type(
        "Scripted", (mc.Player,), {"habits": habits} | {name: method(name, each) for name, each in methods.items()}
    )
    return {"strategy": made()}


def test_building_between_other_players_turns():
    eager = who(BUILDER, interrupts=lambda view: view.to_move == "Seat 0") | {"owns": "orange", "cash": 900}
    assert Scene({"square": 10}, eager, throws=[(2, 4)]).turn().cash == [1500 - 550, 550]
    assert Scene({"square": 10}, eager, throws=[(2, 4)], between_turns=False).turn().cash == [1500 - 28, 928]


def test_trading_selling_and_mortgaging_between_turns():
    steps = [("sell", "Baltic Avenue"), ("mortgage", "Boardwalk")]
    busy = who(interrupts=True, builds=steps, proposes=[{"Seat 1": [10], "Seat 2": ["Park Place"]}])
    others = busy | {"owns": {"brown": 1, "Boardwalk": 0}}, who(accepts=True) | {"owns": [37]}
    scene = Scene({}, *others, throws=[TO_VISIT_JAIL]).turn()
    assert (scene.cash, scene.on("owner", 37), scene.on("built", 1, 3)) == ([1500, 1715, 1510], [1], [1, 0])


def test_raising_cash_to_buy():
    scene = Scene(who(buys=True) | {"cash": 0, "owns": [39]}, {}, throws=[MISS]).turn()
    assert (scene.on("owner", 3), scene.on("mortgaged", 39), scene.cash[0]) == ([0], [1], 140)


def test_nobody_is_offered_what_it_cannot_pay_for():
    scene = Scene(who(buys=lambda *_: 1 / 0) | {"cash": 59}, {"strategy": BUYER}, throws=[MISS]).turn()
    assert (scene.on("owner", 3), scene.problems) == ([1], [])


def test_raising_cash_to_bid_and_no_further():
    reckless = who(bids=10**9) | {"cash": 5, "owns": [39]}
    scene = Scene({}, reckless, who(bids=100), throws=[MISS]).turn()
    assert (scene.on("owner", 3), scene.cash[1]) == ([1], 205 - 101)
    assert Scene({}, reckless, who(bids=300), throws=[MISS]).turn().cash == [1500, 5, 1500 - 206]


def test_a_debtor_chooses_what_to_give_up():
    debtor = who(raises=lambda view, amount: ("sell", max(view.groups["orange"], key=lambda each: each.built)))
    scene = Scene(debtor | {"cash": 100, "owns": {"orange": 1, 39: 0}}, {}, throws=[(1, 3)]).turn()
    assert (scene.buildings[0], scene.mortgages[0], scene.cash[0]) == (1, 0, 0)


def shortage(houses, hotels=12):
    return mc.vary(mc.load("us"), bank={"houses": houses, "hotels": hotels})


@pytest.mark.parametrize(
    ("houses", "own_limit", "built", "cash"),
    [
        (1, 0, [0, 1], [1500, 1500 - 150]),  # the rival pays its own cost, which is above the builder's
        (1, 180, [0, 1], [1500, 1500 - 181]),
        (1, 500, [1, 0], [1500 - 201, 1500]),
        (11, 0, [1, 0], [1400, 1500]),  # the rival could pay for only ten
    ],
)
def test_a_scarce_house_is_auctioned(houses, own_limit, built, cash):
    builder = who(builds=[("build", ORANGE[0])], bids_for_building=lambda view, sites: (sites[0], own_limit))
    rival = who(bids_for_building=("Illinois Avenue", 200)) | {"owns": "red"}
    scene = Scene(builder | {"owns": "orange"}, rival, throws=[TO_VISIT_JAIL], game=shortage(houses)).turn()
    assert (scene.on("built", ORANGE[0], "Illinois Avenue"), scene.cash) == (built, cash)


def test_a_scarce_hotel_is_auctioned_among_those_who_can_take_one():
    bidder = who(bids_for_building=lambda view, sites: (sites[-1], 300))
    builder = who(builds=[("build", ORANGE[0])]) | {"owns": {"orange": 4}}
    rivals = bidder | {"owns": {"red": 3}}, bidder | {"owns": {"brown": 4}}
    scene = Scene(builder, *rivals, throws=[TO_VISIT_JAIL], game=shortage(32, 1)).turn()
    assert (scene.on("built", ORANGE[0], 3), scene.cash) == ([4, 5], [1500, 1500, 1399])


def test_a_trade_of_deeds_cash_and_a_jail_card():
    seen = []
    offer = {"Seat 0": ["railroad", "jail card", 70], "Seat 1": ["Water Works", 20]}
    proposer = who(proposes=[offer]) | {"owns": {5: 0, 15: "mortgaged"}, "jail_cards": ["chest"]}
    partner = who(accepts=lambda view, offer: not seen.append(offer)) | {"owns": [28]}
    scene = Scene(proposer, partner, throws=[TO_VISIT_JAIL]).turn()
    assert seen == [("Seat 0", ("Water Works",), ("Reading Railroad", "Pennsylvania Railroad"), 50, 1)]
    assert (scene.on("owner", 5, 15, 28), scene.jail_cards, scene.cash) == ([1, 1, 0], [0, 1], [1450, 1540])


def test_a_buyer_may_borrow_on_the_deed_that_it_buys():
    buyer = who(proposes=[{"Seat 0": 250, "Seat 1": "Boardwalk"}]) | {"cash": 50}
    scene = Scene(buyer, who(accepts=True) | {"owns": [39]}, throws=[TO_VISIT_JAIL]).turn()
    assert (scene.cash, scene.on("mortgaged", 39)) == ([0, 1750], [1])


@pytest.mark.parametrize(("second_accepts", "owners"), [(True, [0, 0]), (False, [1, 2])])
def test_a_trade_with_two_partners_needs_both(second_accepts, owners):
    both = [{"Seat 0": 10, "Seat 1": ORANGE[0]}, {"Seat 0": 20, "Seat 2": ORANGE[1]}]
    sellers = who(accepts=True) | {"owns": [16]}, who(accepts=second_accepts) | {"owns": [18]}
    assert Scene(who(proposes=[both]), *sellers, throws=[TO_VISIT_JAIL]).turn().on("owner", 16, 18) == owners


def test_haggling_and_dithering_are_cut_off():
    refusals, steps = [], []
    offers = lambda view: refusals.append(view.refusals) or {view.name: 1, "Seat 1": "Boardwalk"}  # noqa: E731
    pest = who(proposes=offers, builds=lambda view: steps.append(1) or view.steps[0]) | {"owns": [1]}
    scene = Scene(pest, {"owns": [39]}, throws=[TO_VISIT_JAIL]).turn()
    assert (refusals, len(steps), scene.problems) == ([0, 1, 2], 400, [])


@pytest.mark.parametrize(
    ("gives", "gets", "accepted"),
    [([999], ["Boardwalk"], False), ([1000], ["Boardwalk"], True), (["Park Place"], [1051], False)],
)
def test_a_strategy_judges_any_offer_by_its_habits(gives, gets, accepted):
    proposer = who(proposes=[{"Seat 0": gives, "Seat 1": gets}]) | {"owns": [37]}
    scene = Scene(proposer, {"strategy": "balanced", "owns": [39]}, throws=[TO_VISIT_JAIL]).turn()
    assert (scene.cash != [1500, 1500]) == accepted


@pytest.mark.parametrize(("lifts", "cash", "mortgaged"), [(True, 1500 - 220, 0), (False, 1500 - 20, 1)])
def test_the_creditors_choice_on_an_inherited_mortgage(lifts, cash, mortgaged):
    creditor = who(lifts=lifts) | {"owns": [3]}
    scene = Scene({"cash": 0, "owns": {39: "mortgaged"}}, creditor, {}, throws=[MISS]).turn()
    assert (scene.cash[1], scene.on("mortgaged", 39)) == (cash, [mortgaged])


@pytest.mark.parametrize(("game", "chooses", "tax"), [(CLASSIC, True, 112), (CLASSIC, False, 200), (None, True, 200)])
def test_the_old_income_tax(game, chooses, tax):
    # 495 in cash, 120 and 400 in deeds at their printed price, and 100 in houses.
    payer = who(pays_share=chooses) | {"cash": 495, "owns": {"brown": 1, 39: "mortgaged"}}
    assert Scene(payer, {}, throws=[(1, 3)], game=game).turn().cash[0] == 495 - tax


def test_a_prisoner_may_pay_and_keep_its_card():
    prisoner = {"square": "In Jail", "jail_cards": ["chance"]}
    results = [Scene(who(in_jail=each) | prisoner, {}, throws=[(4, 6)]).turn() for each in ("pay", "card", "stay")]
    assert [(s.cash[0], s.jail_cards[0], s.square[0]) for s in results] == [(1450, 1, 20), (1500, 0, 20), (1500, 1, 10)]


def test_the_speed_die_comes_after_go_and_with_more_cash():
    scene = Scene({"square": 36, "passed_go": False}, {}, throws=[(2, 2), (4, 5, 1)], game=SPEEDY).turn()
    assert scene.square[0] == 10
    assert list(mc.play(SPEEDY, 2, 1, 1).replay(0).worth.iloc[0]) == [2500, 2500]


@pytest.mark.parametrize(("pick", "square"), [(0, 9), (1, 3), (2, 6)])
def test_the_bus(pick, square):
    rider = who(moves=lambda view, options: options[pick])
    assert Scene(rider, {}, throws=[(3, 6, "Bus")], game=SPEEDY).turn().square[0] == square


def test_three_of_a_kind_goes_anywhere_and_ends_the_turn():
    scene = Scene(who(moves="Go") | {"square": 5}, {}, throws=[(2, 2, 2), (1, 2, 3)], game=SPEEDY).turn()
    assert (scene.square[0], scene.cash[0], scene.t.script.read) == (0, 1700, 3)


def test_mr_monopoly_goes_to_the_bank_and_then_to_rent():
    throws, sets = [(4, 6, "Mr. Monopoly")], set(SPEEDY.groups) & {sq.group for sq in SPEEDY.squares if sq.deed}
    assert Scene({}, {"owns": "pink"}, throws=throws, game=SPEEDY).turn().square[0] == 12
    theirs = dict.fromkeys(sets - {"pink"}, 0) | {"Electric Company": "mortgaged"}
    scene = Scene({"owns": "pink"}, {"owns": theirs}, throws=throws, game=SPEEDY).turn()
    assert (scene.square[0], scene.cash[0]) == (15, 1300)


def test_a_utility_charges_for_three_dice_and_a_prisoner_tries_with_two():
    assert Scene({"square": 3}, {"owns": [12]}, throws=[(2, 4, 3)], game=SPEEDY).turn().cash[1] == 1536
    assert Scene(waiting(), {}, throws=[(5, 5), (1, 2, 3)], game=SPEEDY).turn().square[0] == 20


def test_the_first_bankruptcy_can_end_the_game():
    players = {"cash": 0}, {"cash": 100, "owns": [3, 39]}, {"cash": 500}
    assert Scene(*players, throws=[MISS], end_after_bankruptcies=1).turn().stepper.outcome["winner"] == 1
    assert Scene(*players, throws=[MISS], end_after_bankruptcies=1, richest_by="cash").turn().play.winner == 2
    assert Scene(*players, throws=[MISS], end_after_bankruptcies=2).turn().stepper.goes_on


def test_a_limit_on_rounds_goes_by_the_calendar(us):
    assert set(mc.play(us, 3, 50, 1, end_after_rounds=4).games[["rounds", "turns"]].itertuples(False)) == {(4, 12)}
    late = {"round": 4, "to_move": "Seat 1", "players": [{"cash": 9000}, {"cash": 1000}, {"cash": 1000}]}
    played = mc.play(us, games=20, seed=1, position=late, end_after_rounds=4)
    assert set(played.games[["winner", "turns"]].itertuples(False)) == {(0, 2)}
    assert played.replay(0).ending.endswith("as the richest.")


def test_chance_settles_a_tie_for_richest():
    scenes = (Scene({}, {}, throws=[TO_VISIT_JAIL] * 2, seed=seed, end_after_rounds=1) for seed in range(100))
    winners = Counter(scene.turn(2).play.winner for scene in scenes)
    assert min(winners[0], winners[1]) > 33


@pytest.mark.parametrize(
    ("rules", "bankrupt"), [({}, 0), ({"mortgages": False}, 1), ({"selling_buildings": False}, 1)], ids=str
)
def test_what_cannot_be_sold_or_mortgaged_raises_nothing(rules, bankrupt):
    scene = Scene({"cash": 0, "owns": {"brown": 1, 5: 0}}, {}, {}, throws=[(1, 3)], **rules).turn()
    assert scene.bankrupt[0] == bankrupt


def test_no_trading(us):
    traders, loners = mc.play(us, 3, 50, 1, max_rounds=90, trading=False), mc.play(us, 3, 50, 1, "loner", 90)
    assert traders.games.equals(loners.games)


def test_a_position_can_begin_in_mid_turn():
    buyer = {"strategy": BUILDER, "square": 3, "owns": [1], "cash": 160}
    assert Scene(buyer, {}, at={"stage": "buy"}).turn().on("built", 1, 3) == [1, 1]
    assert Scene(buyer, {}, at={"stage": "build"}).turn().on("owner", 3) == [-1]
    with pytest.raises(mc.InputError, match="stands on nothing that is for sale"):
        Scene({}, {}, at={"stage": "buy"})


@pytest.mark.parametrize(
    ("methods", "problem"),
    [
        ({"builds": ("build", "Boardwalk")}, "does not own"),
        ({"builds": ("build", "Reading Railroad")}, "takes no houses"),
        ({"builds": ("build", "Park Place")}, "needs the whole group"),
        ({"builds": ("build", "Baltic Avenue")}, "evenly"),
        ({"builds": ("sell", "Mediterranean Avenue")}, "no building"),
        ({"builds": ("mortgage", "Mediterranean Avenue")}, "must be sold first"),
        ({"builds": ("lift", "Park Place")}, "is not mortgaged"),
        ({"builds": ("demolish", "Park Place")}, "unknown action"),
        ({"builds": "Park Place"}, "expected one step"),
        ({"proposes": {"Seat 0": "brown", "Seat 1": 5}}, "must be sold first"),
        ({"proposes": {"Seat 0": 10**6, "Seat 1": []}}, "cannot pay"),
        ({"proposes": {"Seat 0": "jail card", "Seat 1": 5}}, "more jail cards"),
        ({"proposes": {"Seat 0": -5, "Seat 1": []}}, "too small"),
        ({"proposes": {"Seat 1": 5, "Seat 2": []}}, "between Seat 0 and another"),
        ({"proposes": {"Seat 0": "Boardwalk", "Seat 1": 5}}, "does not own"),
    ],
)
def test_an_illegal_answer_forfeits_the_game_and_changes_nothing_else(methods, problem):
    scene = Scene(who(**methods) | {"owns": {1: 0, 3: 1, 5: 0, 37: 0}}, {}, {}, throws=[TO_VISIT_JAIL]).turn()
    assert (scene.bankrupt, scene.cash, set(scene.owners)) == ([1, 0, 0], [0, 1500, 1500], {-1})
    assert problem in scene.problems[0]


def test_a_debtor_who_fouls_still_pays():
    debtor = who(raises=None) | {"cash": 0, "owns": [39]}
    scene = Scene(debtor, {"owns": [3]}, {}, throws=[MISS]).turn()
    assert (scene.cash, scene.bankrupt) == ([0, 1504, 1500], [1, 0, 0])
