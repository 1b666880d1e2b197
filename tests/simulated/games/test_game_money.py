"""Scenes for whole games: rent, debts, building, auctions and trades, each at the edge of its rule."""

import pytest
from scenes import BUILDER, BUYER, MISS, ORANGE, TO_VISIT_JAIL, Scene, trader

import monopoly_core as mc

PINK = [11, 13, 14]
TO_INCOME_TAX = (1, 3)
QUIET = [TO_VISIT_JAIL] * 4


@pytest.mark.parametrize(("houses", "rent"), list(enumerate([8, 20, 60, 180, 320, 450])))
def test_the_rent_of_a_street_at_each_level(houses, rent):
    assert Scene({}, {"owns": {"brown": houses}}, throws=[MISS]).turn().cash[1] == 1500 + rent


def test_the_last_coin_pays_a_debt():
    scene = Scene({"cash": 200, "owns": [39]}, {}, throws=[TO_INCOME_TAX]).turn()
    assert (scene.cash[0], scene.mortgages[0], scene.bankrupt[0]) == (0, 0, 0)


@pytest.mark.parametrize(("cash", "bankrupt"), [(90, 0), (89, 1)])
def test_everything_is_sold_and_mortgaged_before_a_bankruptcy(cash, bankrupt):
    # Two houses raise 25 each, and then the streets 30 each.
    scene = Scene({"cash": cash, "owns": {"brown": 1}}, {}, {}, throws=[TO_INCOME_TAX]).turn()
    assert (scene.bankrupt[0], scene.cash[0], scene.mortgages[0]) == (bankrupt, 0, 2 - 2 * bankrupt)


def test_half_of_an_odd_cost_is_rounded_down():
    game = mc.vary(mc.load("us"), change={square: {"house_cost": 51} for square in (1, 3)})
    scenes = [Scene({"cash": cash, "owns": {"brown": 1}}, {}, throws=[TO_INCOME_TAX], game=game) for cash in (89, 90)]
    assert [scene.turn().bankrupt[0] for scene in scenes] == [1, 0]


def test_a_whole_set_of_railroads_is_mortgaged_before_houses_are_sold():
    scene = Scene({"cash": 100, "owns": {"orange": 1, "railroad": 0}}, {}, throws=[TO_INCOME_TAX]).turn()
    assert (scene.mortgages[0], scene.buildings[0]) == (1, 3)


def test_houses_are_sold_from_the_lightest_group():
    owner = {"cash": 150, "owns": {"pink": 1, "orange": 1}, "strategy": mc.Strategy(groups={"pink": 2})}
    scene = Scene(owner, {}, throws=[TO_INCOME_TAX]).turn()
    assert (scene.on("built", *PINK), scene.on("built", *ORANGE)) == ([1, 1, 1], [0, 1, 1])


@pytest.mark.parametrize(
    ("orange", "left_in_bank", "after"),
    [([5, 5, 5], 4, [4, 5, 5]), ([5, 5, 5], 3, [1, 1, 1]), ([5, 4, 4], 1, [3, 3, 3]), ([4, 4, 4], 0, [3, 4, 4])],
)
def test_selling_a_hotel_needs_four_houses_from_the_bank(orange, left_in_bank, after):
    game = mc.vary(mc.load("us"), bank={"houses": left_in_bank + sum(each for each in orange if each < 5)})
    owner = {"cash": 150, "owns": dict(zip(ORANGE, orange, strict=True))}
    assert Scene(owner, {}, throws=[TO_INCOME_TAX], game=game).turn().on("built", *ORANGE) == after


@pytest.mark.parametrize(("bank", "built"), [({"hotels": 1}, [4, 4, 5]), ({"houses": 12}, [5, 5, 5])])
def test_a_hotel_needs_a_hotel_and_no_house(bank, built):
    scene = Scene({"strategy": BUILDER, "owns": {"orange": 4}}, {}, throws=QUIET, game=mc.vary(mc.load(), bank=bank))
    assert scene.turn().on("built", *ORANGE) == built


def test_a_finished_or_mortgaged_group_does_not_hold_up_another():
    owns = {"brown": "hotel", "pink": 0, 11: "mortgaged", "light blue": 0}
    scene = Scene({"strategy": BUILDER, "cash": 50, "owns": owns}, {}, throws=QUIET).turn()
    assert (scene.on("built", 6, 8, 9), scene.cash[0]) == ([0, 0, 1], 0)


def test_a_mortgage_on_any_street_of_a_group_stops_its_building():
    owns = {"dark blue": 0, 37: "mortgaged"}
    game = mc.vary(mc.load("us"), change={square: {"house_cost": 10} for square in (37, 39)})
    assert Scene({"strategy": BUILDER, "cash": 50, "owns": owns}, {}, throws=QUIET, game=game).turn().buildings[0] == 0


def test_building_goes_on_as_soon_as_the_cash_for_one_house_comes_in():
    builder = {"strategy": BUILDER, "cash": 96, "owns": ["orange", 3]}
    scene = Scene(builder, {}, throws=[TO_VISIT_JAIL, MISS, TO_VISIT_JAIL])
    assert (scene.turn().buildings[0], scene.turn(2).buildings[0]) == (0, 1)


def test_equal_groups_are_built_in_board_order():
    scene = Scene({"strategy": BUILDER, "cash": 100, "owns": ["pink", "orange"]}, {}, throws=QUIET).turn()
    assert scene.on("built", *PINK) == [0, 0, 1]


def test_mortgages_are_lifted_for_as_long_as_the_cash_lasts():
    owner = {"strategy": BUYER, "cash": 329, "owns": {"railroad": "mortgaged"}}
    scene = Scene(owner, {"owns": [3]}, throws=QUIET).turn()
    assert (scene.mortgages[0], scene.cash[0]) == (2, 329 - 2 * 110)


def test_a_mortgage_is_lifted_as_soon_as_its_cost_comes_in():
    owner = {"strategy": BUYER, "cash": 106, "owns": {5: "mortgaged", 3: 0}}
    scene = Scene(owner, {}, throws=[TO_VISIT_JAIL, MISS, TO_VISIT_JAIL])
    assert (scene.turn().mortgages[0], scene.turn(2).mortgages[0], scene.cash[0]) == (1, 0, 0)


def test_houses_come_before_lifting_an_odd_mortgage():
    scene = Scene({"strategy": BUILDER, "cash": 110, "owns": {"orange": 0, 5: "mortgaged"}}, {}, throws=QUIET).turn()
    assert (scene.buildings[0], scene.mortgages[0]) == (1, 1)


@pytest.mark.parametrize(("repairs", "bill"), [([7, 0], 4 * 7), ([0, 9], 2 * 9)])
def test_repairs_on_houses_alone_or_hotels_alone(repairs, bill):
    game = mc.vary(mc.load("us"), decks={"chance": [{"repairs": repairs}]})
    scene = Scene({"owns": {"orange": 5, ORANGE[0]: 4}}, {}, throws=[(3, 4)], game=game)
    assert scene.turn().cash[0] == 1500 - bill


def test_a_player_ruined_by_rent_is_not_ruined_again_by_the_squares_tax():
    game = mc.vary(mc.load("us"), change={3: {"tax": 5}})
    scene = Scene({"cash": 0}, {"owns": [3]}, {}, throws=[MISS], game=game).turn()
    assert (scene.bankrupt, scene.play.alive) == ([1, 0, 0], 2)


def test_a_street_of_another_group_does_not_stop_the_building():
    scene = Scene({"strategy": BUILDER, "cash": 160, "owns": "orange"}, {}, throws=[MISS]).turn()
    assert (scene.on("owner", 3), scene.buildings[0]) == ([0], 1)


def test_a_chairman_who_is_ruined_pays_nobody_further():
    scene = Scene({"cash": 60}, {}, {}, {}, throws=[(3, 4)], top={"chance": ["Chairman"]}).turn()
    assert (scene.bankrupt[0], scene.cash) == (1, [0, 1550, 1510, 1500])


def test_a_chairman_does_not_pay_the_bankrupt():
    scene = Scene({"cash": 0}, {}, {}, throws=[TO_INCOME_TAX, (3, 4)], top={"chance": ["Chairman"]}).turn(2)
    assert scene.cash == [0, 1450, 1550]


def test_a_gift_of_one_coin_goes_the_right_way():
    game = mc.vary(mc.load("us"), decks={"chance": [{"from_each_player": 1}]})
    assert Scene({}, {}, throws=[(3, 4)], game=game).turn().cash == [1501, 1499]


def test_a_debt_to_the_pot_is_a_bankruptcy_to_the_bank():
    debtor = {"cash": 7, "owns": {39: "mortgaged"}}
    scene = Scene(debtor, {"strategy": BUYER}, {}, throws=[TO_INCOME_TAX], free_parking_pot=True).turn()
    assert (scene.on("owner", 39), scene.cash) == ([1], [0, 1499, 1500])


def test_what_a_creditor_takes_is_not_auctioned():
    debtor = {"cash": 0, "owns": {39: "mortgaged"}}
    assert Scene(debtor, {"owns": [3]}, {"strategy": BUYER}, throws=[MISS]).turn().on("owner", 39) == [1]


@pytest.mark.parametrize(("throw", "owner"), [(MISS, 1), (TO_INCOME_TAX, -1)], ids=["to the winner", "to the bank"])
def test_once_the_game_is_decided_there_is_no_interest_and_no_auction(throw, owner):
    scene = Scene({"cash": 0, "owns": {39: "mortgaged"}}, {"strategy": BUYER, "owns": [3]}, throws=[throw]).turn()
    assert (scene.on("owner", 39), scene.cash[1]) == ([owner], 1500)


def test_the_winner_neither_rolls_on_nor_builds():
    winner = {"strategy": BUILDER, "owns": "orange"}
    scene = Scene(winner, {"cash": 0}, throws=[(1, 1), MISS], top={"chest": ["Birthday"]}).turn()
    assert (scene.play.alive, scene.square[0], scene.buildings[0]) == (1, 2, 0)


@pytest.mark.parametrize(
    ("others", "kept"),
    [({39: 0}, 50), ({"dark blue": 1}, 200), ({39: "mortgaged"}, 10), ({"utility": 0}, 120), ({}, 10)],
)
def test_a_careful_player_keeps_the_highest_rent_that_it_could_owe(others, kept):
    def buys(cash):
        careful = {"strategy": mc.Strategy(reserve=10, covers_rent=True, bid=0, build_to=0), "owns": {"green": 3}}
        return Scene(careful | {"cash": cash}, {"owns": others}, throws=[MISS]).turn().on("owner", 3) == [0]

    assert (buys(60 + kept), buys(59 + kept)) == (True, False)


def test_a_group_of_weight_0_is_never_bought():
    scene = Scene({"strategy": mc.Strategy(groups={"brown": 0})}, {}, throws=[MISS]).turn()
    assert scene.on("owner", 3) == [-1]


def test_a_bid_is_scaled_by_the_groups_weight():
    keen, usual = {"strategy": mc.Strategy(bid=0.75, groups={"brown": 2})}, {"strategy": mc.Strategy()}
    assert Scene({}, keen, usual, throws=[MISS]).turn().cash == [1500, 1500 - 61, 1500]


def test_a_tie_is_paid_in_full_and_a_lower_bidder_never_wins():
    bidders = [{"strategy": BUYER}, {"strategy": BUYER, "cash": 59}, {"strategy": BUYER}]
    results = {tuple(Scene({}, *bidders, throws=[MISS], seed=seed).turn().cash) for seed in range(12)}
    assert results == {(1500, 1440, 59, 1500), (1500, 1500, 59, 1440)}


def after_trading(*players):
    return Scene(*players, throws=QUIET).turn()


@pytest.mark.parametrize(("cash", "swaps"), [(390, True), (389, False)])
@pytest.mark.parametrize("payer", [0, 1])
def test_a_swap_needs_the_difference_and_the_reserve(payer, cash, swaps):
    # Whoever gets Boardwalk or Park Place for a brown street pays the difference, and nobody sells for cash.
    players = [trader([3, 39], ask=99), trader([1, 37], ask=99)][:: 1 if payer == 0 else -1]
    players[payer] = players[payer] | {"cash": cash, "strategy": mc.Strategy(build_to=0, ask=99, groups={"brown": 0})}
    scene = after_trading(*players)
    assert (scene.on("owner", 37), scene.cash[payer]) == (([payer], cash - 290) if swaps else ([1 - payer], cash))


@pytest.mark.parametrize(("cash", "swaps"), [(112, True), (111, False)])
@pytest.mark.parametrize("taker", [0, 1])
def test_a_swap_needs_the_interest_too(taker, cash, swaps):
    # Two mortgaged light blue streets are worth 100, and bear 10 in interest. The pink one is priced at 98.
    game = mc.vary(mc.load("us"), change={14: {"price": 98}})
    wanting = {"strategy": mc.Strategy(build_to=0, ask=99, groups={"pink": 0}), "owns": [9, 14], "cash": cash}
    players = [wanting, trader({6: "mortgaged", 8: "mortgaged", 11: 0, 13: 0}, ask=99)][:: 1 if taker == 0 else -1]
    scene = Scene(*players, throws=QUIET, game=game).turn()
    assert (scene.on("owner", 6), scene.cash[taker]) == (([taker], cash - 2 - 10) if swaps else ([1 - taker], cash))


def test_a_player_who_never_trades_does_not_swap():
    assert after_trading(trader([1, 37]), trader([3, 39], offer=0)).on("owner", 3) == [1]


def test_one_trade_a_turn():
    scene = Scene(trader([1, 37, 6, 8]), trader([3, 39]), trader([9]), throws=QUIET)
    assert scene.turn().on("owner", 3, 9) == [0, 2]
    scene = Scene(trader([1, 6, 8]), trader([3]), trader([9], offer=1), throws=QUIET)
    assert scene.turn().on("owner", 3, 9) == [0, 2]
    assert scene.turn(3).on("owner", 3, 9) == [0, 0]


@pytest.mark.parametrize(("cash", "buys"), [(590, True), (589, False)])
def test_every_seller_gets_its_own_price_and_the_bank_its_interest(cash, buys):
    scene = after_trading(trader([6]) | {"cash": cash}, trader({8: "mortgaged"}, ask=2.5), trader([9], ask=3))
    paid = [cash - 125 - 5 - 360, 1500 + 125, 1500 + 360]
    assert scene.cash == (paid if buys else [cash, 1500, 1500])


def test_an_offer_is_scaled_by_the_groups_weight():
    assert after_trading(trader([1], offer=2, groups={"brown": 2}), trader([3], ask=4)).cash == [1260, 1740]


def test_a_refusal_or_a_high_price_leaves_the_next_group_open():
    buyer = trader([1, 21, 23, 31, 32, 37]) | {"cash": 700}
    sellers = [trader([3], offer=0), trader([24], ask=3), trader([34], ask=1)]
    assert after_trading(buyer, *sellers).on("owner", 3, 24, 34) == [1, 2, 0]


@pytest.mark.parametrize(
    "players",
    [
        [trader([6]), trader([8])],
        [trader([]), trader([1, 3])],
        [trader([12]), trader([28])],
        [trader([1], groups={"brown": 0}), trader([3], ask=0)],
    ],
    ids=["a street is unsold", "it holds none", "no houses go there", "weight 0"],
)
def test_what_nobody_trades_for(players):
    scene = Scene(*players, throws=QUIET)
    owners = scene.owners
    assert scene.turn().owners == owners


def test_a_trade_is_made_once_the_last_street_is_sold():
    scene = Scene(trader([1]), trader([], offer=1), throws=[TO_VISIT_JAIL, MISS, TO_VISIT_JAIL])
    assert (scene.turn(2).on("owner", 3), scene.turn().on("owner", 3)) == ([1], [0])


def test_a_trade_is_made_as_soon_as_its_price_comes_in():
    buyer, seller = trader([37, 3]) | {"cash": 1096}, trader([39], offer=1)
    scene = Scene(buyer, seller, throws=[TO_VISIT_JAIL, MISS, TO_VISIT_JAIL])
    assert (scene.turn().on("owner", 39), scene.turn(2).on("owner", 39)) == ([1], [0])
