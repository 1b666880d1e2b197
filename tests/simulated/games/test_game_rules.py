"""The rules of a whole game, each in a scripted scene. Every turn is also checked for the invariants."""

from collections import Counter

import pytest
from scenes import BUILDER, BUYER, MISS, ORANGE, TO_VISIT_JAIL, Scene, trader, waiting
from scipy import stats

import monopoly_core as mc


def test_a_player_bankrupt_on_doubles_does_not_roll_again_and_the_loss_is_recorded():
    scene = Scene({"cash": 10, "square": 10}, {"owns": {"orange": 3}}, {}, throws=[(3, 3), MISS]).turn()
    assert (scene.bankrupt, scene.cash, scene.t.script.read, scene.play.alive) == ([1, 0, 0], [0, 1510, 1500], 2, 2)
    assert scene.turn(2).play.seat == 1


def test_the_last_player_standing_wins():
    position = {"players": [{"cash": 0, "square": 3}, {"cash": 0, "owns": {"light blue": "hotel"}}]}
    played = mc.play(mc.load("us", dice=[[3]]), games=1, position=position).games
    assert played[["winner", "rounds", "turns", "survivors"]].to_numpy().tolist() == [[1, 1, 1, 1]]


def test_a_bankrupt_player_is_not_charged_by_a_birthday():
    scene = Scene({"cash": 0}, {"square": 10}, {}, throws=[(1, 3), (3, 4)], top={"chest": ["Birthday"]}).turn(2)
    assert scene.cash == [0, 1510, 1490]


def test_a_birthday_can_bankrupt_a_player_whose_turn_it_is_not():
    scene = Scene({"square": 10}, {"cash": 4}, {}, throws=[(3, 4)], top={"chest": ["Birthday"]}).turn()
    assert (scene.cash, scene.bankrupt, scene.play.seat) == ([1514, 0, 1490], [0, 1, 0], 2)


def test_houses_are_sold_evenly_before_anyone_goes_bankrupt():
    scene = Scene({"cash": 0, "owns": {"orange": 2}}, {}, throws=[(1, 3)]).turn()
    assert (scene.bankrupt, scene.cash[0], sorted(scene.on("built", *ORANGE))) == ([0, 0], 0, [0, 1, 1])


def test_odd_properties_are_mortgaged_before_houses_are_sold():
    scene = Scene({"cash": 0, "owns": {"orange": 2, "Boardwalk": 0}}, {}, throws=[(1, 3)]).turn()
    assert (scene.on("mortgaged", "Boardwalk"), scene.on("built", *ORANGE)) == ([1], [2, 2, 2])


@pytest.mark.parametrize(
    ("card", "owns", "rent"),
    [
        ("Advance to Boardwalk", {"dark blue": 0}, 100),
        ("Nearest railroad", {"Pennsylvania Railroad": 0, "Short Line": "mortgaged"}, 100),
        ("Nearest utility", ["Electric Company"], 30),
        ("Advance to Boardwalk", {"Boardwalk": "mortgaged"}, 0),
    ],
)
def test_rent_follows_a_card(card, owns, rent):
    scene = Scene({}, {"owns": owns}, throws=[(3, 4), MISS], top={"chance": [card]}).turn()
    assert scene.cash == [1500 - rent, 1500 + rent]


def test_a_purchase_follows_a_card():
    scene = Scene({"strategy": BUYER}, {}, throws=[(3, 4)], top={"chance": ["Advance to Reading Railroad"]}).turn()
    assert (scene.on("owner", "Reading Railroad"), scene.cash[0]) == ([0], 1500 + 200 - 200)


def test_a_utility_charges_for_the_throw():
    assert Scene({"square": 3}, {"owns": "utility"}, throws=[(4, 5)]).turn().cash == [1410, 1590]


def test_no_houses_go_on_railroads_or_an_incomplete_group():
    scene = Scene(
        {"strategy": BUILDER, "owns": ["railroad", "utility", *ORANGE[:2]]}, {}, throws=[TO_VISIT_JAIL]
    ).turn()
    assert (scene.buildings, scene.cash[0]) == ([0, 0], 1500)


@pytest.mark.parametrize(("cash", "mortgaged", "houses"), [(105, 1, 0), (210, 0, 1)])
def test_no_houses_go_up_until_the_groups_mortgage_is_lifted_with_interest(cash, mortgaged, houses):
    owner = {"strategy": BUILDER, "cash": cash, "owns": {"orange": 0, "New York Avenue": "mortgaged"}}
    scene = Scene(owner, {}, throws=[TO_VISIT_JAIL]).turn()
    assert (scene.mortgages[0], scene.buildings[0]) == (mortgaged, houses)


def test_one_hotel_does_not_block_the_rest_of_its_group():
    scene = Scene({"strategy": BUILDER, "owns": {"orange": 4, ORANGE[0]: 5}}, {}, throws=[TO_VISIT_JAIL]).turn()
    assert (scene.on("built", *ORANGE), scene.play.houses, scene.play.hotels) == ([5, 5, 5], 32, 9)


def test_building_stops_when_the_bank_runs_out():
    scene = Scene({"strategy": BUILDER, "owns": "orange"}, {"owns": {"red": 4, "green": 4}}, throws=[TO_VISIT_JAIL])
    assert scene.turn().on("built", *ORANGE) == [2, 3, 3]


@pytest.mark.parametrize(("build_in", "built"), [(3, [3, 0]), (1, [2, 1])])
def test_a_strategy_concentrates_or_spreads(build_in, built):
    strategy = mc.Strategy(reserve=0, build_in=build_in, groups={"orange": 2})
    scene = Scene({"strategy": strategy, "cash": 900, "owns": ["pink", "orange"]}, {}, throws=[TO_VISIT_JAIL]).turn()
    assert scene.on("built", "St. James Place", "St. Charles Place") == built


def test_breaking_up_a_hotel_in_a_shortage():
    others = {"owns": {"red": 4, "green": 4, "brown": 3}}  # 30 of the 32 houses
    scene = Scene({"cash": 190, "owns": {"orange": "hotel"}}, others, throws=[(1, 3)]).turn()
    assert (scene.on("built", *ORANGE), scene.play.houses, scene.play.hotels) == ([0, 1, 1], 0, 12)
    assert scene.cash[0] == 190 + 13 * 50 - 200


def test_an_auction_ends_one_above_the_second_limit():
    scene = Scene({}, {"strategy": mc.Strategy(bid=0.5)}, {"strategy": mc.Strategy(bid=2)}, throws=[MISS]).turn()
    assert (scene.on("owner", "Baltic Avenue"), scene.cash) == ([2], [1500, 1500, 1469])


def test_tied_bids_go_to_any_seat():
    scenes = (Scene({}, *[{"strategy": BUYER}] * 3, throws=[MISS], seed=seed).turn() for seed in range(150))
    winners = Counter(scene.on("owner", "Baltic Avenue")[0] for scene in scenes)
    assert sorted(winners) == [1, 2, 3]
    assert stats.chisquare(list(winners.values())).pvalue > 0.001


def test_doubles_out_of_jail_end_the_turn():
    scene = Scene(waiting(), {}, throws=[(5, 5), MISS]).turn()
    assert (scene.square[0], scene.cash[0], scene.t.script.read) == (20, 1500, 2)


def test_the_third_miss_pays_and_moves():
    scene = Scene(waiting(failed_tries=1), {}, throws=[MISS, TO_VISIT_JAIL, MISS])
    assert scene.turn(2).jailed[0]
    assert (scene.turn().square[0], scene.cash[0], scene.jailed[0]) == (13, 1450, 0)


def test_a_strategy_stays_once_the_others_have_built():
    stays = {"square": "In Jail", "strategy": mc.Strategy(stay_from=9)}
    assert [Scene(stays, {"owns": {"red": n}}, throws=[MISS]).turn().jailed[0] for n in (2, 3)] == [0, 1]


def test_a_jail_card_leaves_its_deck_until_it_is_used():
    top = {"chance": ["Get out of Jail free"], "chest": ["Go to Jail"]}
    scene = Scene({}, {}, throws=[(3, 4), MISS, (4, 6), MISS, MISS], top=top).turn(4)
    assert (scene.jail_cards[0], scene.jailed[0], scene.t.luck.piles[0].count) == (1, 1, 15)
    assert (scene.turn().jail_cards[0], scene.cash[0], scene.t.luck.piles[0].count) == (0, 1500, 16)


def test_repairs():
    scene = Scene({"owns": {"brown": 4, "Baltic Avenue": 5}}, {}, throws=[(3, 4)], top={"chance": ["General repairs"]})
    assert scene.turn().cash[0] == 1500 - 4 * 25 - 100


def test_a_creditor_takes_everything_and_pays_interest_on_the_mortgages():
    debtor = {"cash": 7, "square": 10, "owns": {"brown": 1, "Boardwalk": "mortgaged"}, "jail_cards": ["chest"]}
    scene = Scene(debtor, {"owns": {"orange": 3}}, {}, throws=[(2, 4)]).turn()
    assert (scene.cash[1], scene.jail_cards[1]) == (1500 + 7 + 2 * 25 - 20, 1)
    assert (scene.on("owner", "Baltic Avenue", "Boardwalk"), scene.on("mortgaged", "Boardwalk")) == ([1, 1], [1])


def test_the_bank_auctions_what_it_takes_free_of_mortgages():
    debtor = {"cash": 7, "owns": {"Boardwalk": "mortgaged"}, "jail_cards": ["chest"]}
    scene = Scene(debtor, {"strategy": BUYER}, {}, throws=[(1, 3)]).turn()
    assert (scene.on("owner", "Boardwalk"), scene.mortgages[1], scene.t.luck.piles[1].count) == ([1], 0, 16)


def test_a_swap_completes_both_groups():
    scene = Scene(trader([1, 37]), trader([3, 39]), throws=[TO_VISIT_JAIL]).turn()
    assert (scene.on("owner", 1, 3, 37, 39), scene.cash) == ([0, 0, 1, 1], [1500 + 290, 1500 - 290])


@pytest.mark.parametrize(("seller", "paid"), [({"ask": 2}, 800), ({"ask": 3.2}, 0), ({"offer": 0}, 0)])
def test_a_sale_needs_a_willing_seller(seller, paid):
    scene = Scene(trader([37]), trader([39], **seller), throws=[TO_VISIT_JAIL]).turn()
    assert (scene.cash, scene.on("owner", 39)) == ([1500 - paid, 1500 + paid], [int(not paid)])


def test_a_mortgage_makes_a_trade_affordable():
    buyer, seller = trader([37]) | {"cash": 700}, trader([39]) | {"cash": 0}
    scene = Scene(buyer, seller, throws=[TO_VISIT_JAIL, (1, 3), TO_VISIT_JAIL]).turn(2)
    assert (scene.on("owner", 39), scene.on("mortgaged", 39)) == ([1], [1])
    assert (scene.turn().on("owner", 39), scene.cash[0]) == ([0], 700 - 500 - 20)


def test_a_mortgage_lifted_as_it_changes_hands_costs_interest_once():
    scene = Scene(trader([37]), trader({39: "mortgaged"}), throws=[TO_VISIT_JAIL]).turn()
    assert (scene.on("mortgaged", 39), scene.cash[0]) == ([0], 1500 - 500 - 220)


def test_a_seller_of_jail_cards_sells_those_that_it_starts_with():
    scene = Scene({"strategy": "friedman", "jail_cards": ["chance"]}, {}, throws=[TO_VISIT_JAIL]).turn()
    assert (scene.cash[0], scene.jail_cards[0]) == (1550, 0)


@pytest.mark.parametrize(("on", "cash"), [(False, [1300, 1500]), (True, [1300, 1700])])
def test_the_free_parking_pot(on, cash):
    assert Scene({}, {"square": 10}, throws=[(1, 3), (4, 6)], free_parking_pot=on).turn(2).cash == cash


@pytest.mark.parametrize(("square", "salary"), [(37, 400), (38, 200)])
def test_double_salary_on_go(square, salary):
    assert Scene({"square": square}, {}, throws=[MISS], double_salary_on_go=True).turn().cash[0] == 1500 + salary


def test_no_auctions():
    assert Scene({}, {"strategy": BUYER}, throws=[MISS], auctions=False).turn().on("owner", 3) == [-1]


@pytest.mark.parametrize(("collects", "rent"), [(True, 4), (False, 0)])
def test_rent_in_jail(collects, rent):
    scene = Scene({}, {"square": "In Jail", "owns": [3]}, throws=[MISS], rent_in_jail=collects)
    assert scene.turn().cash[1] == 1500 + rent


@pytest.mark.parametrize(
    ("opening_bid", "limits", "owner", "paid"),
    [
        (1, [30], 1, 1),
        (10, [30], 1, 10),
        (10, [30, 9], 1, 10),
        (10, [10], 1, 10),
        (10, [30, 10], 1, 11),
        (10, [9], -1, 0),
    ],
)
def test_the_opening_bid(opening_bid, limits, owner, paid):
    bidders = [{"strategy": BUYER, "cash": limit} for limit in limits]
    scene = Scene({}, *bidders, throws=[MISS], opening_bid=opening_bid).turn()
    assert (scene.on("owner", 3), limits[0] - scene.cash[1]) == ([owner], paid)


def test_the_chairman_pays_each_player():
    scene = Scene({}, {}, {}, throws=[(3, 4)], top={"chance": ["Chairman"]}).turn()
    assert scene.cash == [1400, 1550, 1550]


def test_net_worth_counts_buildings_at_cost_and_takes_off_mortgages():
    scene = Scene({"cash": 7, "owns": {"brown": 4, "Baltic Avenue": 5, "Boardwalk": "mortgaged"}}, {})
    assert list(scene.stepper.worths) == [7 + 2 * 60 + 9 * 50 + 400 - 200, 1500]


def test_interest_is_rounded_up():
    scene = Scene({"strategy": BUILDER, "owns": {"Park Place": "mortgaged"}}, {}, throws=[TO_VISIT_JAIL]).turn()
    assert scene.cash[0] == 1500 - 175 - 18


def test_a_jail_card_is_too_late_after_the_third_miss():
    scene = Scene(waiting(failed_tries=2, jail_cards=["chest"]), {}, throws=[TO_VISIT_JAIL]).turn()
    assert (scene.cash[0], scene.jail_cards[0], scene.square[0]) == (1450, 1, 20)


def test_interest_on_a_bankrupts_mortgages_can_ruin_the_creditor():
    debtor = {"cash": 0, "owns": {"green": "mortgaged"}}
    scene = Scene(debtor, {"cash": 0, "owns": ["Baltic Avenue"]}, {}, throws=[MISS]).turn()
    # The interest is 15 + 15 + 16, and Baltic Avenue would raise only 30.
    assert (scene.bankrupt, scene.on("owner", 3, 31), scene.on("mortgaged", 31)) == ([1, 1, 0], [-1, -1], [0])


def test_a_deed_bought_mortgaged_and_lifted_in_one_turn_bears_interest():
    # It buys North Carolina Avenue with all its cash, mortgages it for Luxury Tax, and then passes Go.
    buyer = {"strategy": BUILDER, "cash": 300, "square": 28}
    scene = Scene(buyer, {"owns": {9: "mortgaged"}}, throws=[(2, 2), (3, 3), (5, 6)]).turn()
    assert (scene.on("mortgaged", 32), scene.cash[0]) == ([0], 150 - 100 + 200 - 165)
