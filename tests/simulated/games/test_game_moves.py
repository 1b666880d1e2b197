"""Scenes for whole games: the dice, jail, moves, decks, and the order of play."""

from collections import Counter
from itertools import pairwise

import pytest
from scenes import IDLE, MISS, TO_VISIT_JAIL, Scene, waiting
from scipy import stats

import monopoly_core as mc


def ring(*squares, **keys):
    """Go, these squares, and plain ones up to a property on square 9. One die shows the scripted distance."""
    board = [
        "Go",
        *squares,
        *(f"Plain {n}" for n in range(len(squares) + 1, 9)),
        {"name": "Far", "price": 9, "rent": 1},
    ]
    return mc.make_game(board, **{"dice": "1d6"} | keys)


@pytest.mark.parametrize(("limit", "throws", "square", "jailed"), [(3, 3, 10, 1), (1, 1, 10, 1), (0, 4, 35, 0)])
def test_too_many_doubles(limit, throws, square, jailed):
    scene = Scene({}, {}, throws=[(5, 5), (5, 5), (6, 6), MISS], game=mc.load("us", doubles_limit=limit)).turn()
    assert (scene.play.rolls, scene.square[0], scene.jailed[0], scene.tries[0]) == (throws, square, jailed, 0)


def test_doubles_jail_nobody_on_a_board_with_no_jail():
    scene = Scene({}, {}, throws=[(1, 1)] * 3 + [MISS], game=ring(dice="2d6")).turn()
    assert (scene.square[0], scene.jailed[0]) == (9, 0)


@pytest.mark.parametrize(("rules", "throws"), [({"dice": "1d6"}, [2, 2]), ({"dice": "2d6", "doubles": False}, [1] * 4)])
def test_no_second_roll_with_one_die_or_without_the_doubles_rule(rules, throws):
    assert Scene({}, {}, throws=throws, game=ring(**rules)).turn().square[0] == 2


@pytest.mark.parametrize(("ends", "square", "cash"), [(True, 10, 1500), (False, 20, 1450)])
def test_being_jailed_on_doubles(ends, square, cash):
    scene = Scene({"square": 20}, {}, throws=[(5, 5), TO_VISIT_JAIL], game=mc.load("us", jail_ends_turn=ends)).turn()
    assert (scene.square[0], scene.cash[0]) == (square, cash)


@pytest.mark.parametrize(("again", "square"), [(False, 20), (True, 23)])
def test_doubles_open_the_jail_for_nothing(again, square):
    scene = Scene(waiting(), {}, throws=[(5, 5), MISS], game=mc.load("us", jail_doubles_roll_again=again)).turn()
    assert (scene.jailed[0], scene.square[0], scene.cash[0]) == (0, square, 1500)


@pytest.mark.parametrize(("jail_turns", "cash"), [(1, [1450] * 3), (2, [1500, 1450, 1450]), (3, [1500, 1500, 1450])])
def test_the_turn_in_which_the_fine_is_paid(jail_turns, cash):
    game = mc.load("us", jail_turns=jail_turns)
    scenes = [Scene({"square": "In Jail", "failed_tries": n}, {}, throws=[MISS], game=game) for n in range(3)]
    assert [scene.turn().cash[0] for scene in scenes] == cash


@pytest.mark.parametrize("prisoner", [{"square": "In Jail"}, waiting(failed_tries=2)], ids=["at once", "third miss"])
def test_a_fine_that_cannot_be_paid_ends_the_turn(prisoner):
    scene = Scene(prisoner | {"cash": 49}, {}, {}, throws=[MISS, MISS]).turn()
    assert (scene.bankrupt[0], scene.square[0], scene.jailed[0]) == (1, 10, 0)


@pytest.mark.parametrize(("own", "others", "jailed"), [(3, [2, 0], 0), (0, [2, 1], 1)])
def test_only_the_others_buildings_keep_a_player_in_jail(own, others, jailed):
    prisoner = {"square": "In Jail", "strategy": mc.Strategy(stay_from=9, build_to=0), "owns": {"yellow": own}}
    scene = Scene(prisoner, {"owns": {"red": others[0]}}, {"owns": {"green": others[1]}}, throws=[MISS])
    assert scene.turn().jailed[0] == jailed


STOP = {"name": "Stop", "group": "stops"}


@pytest.mark.parametrize(
    ("move", "nearest", "square", "salary"),
    [
        ({"by": -4}, "ahead", 8, 0),
        ({"by": 19}, "ahead", 1, 400),
        ({"to": "Go"}, "ahead", 0, 200),
        ({"to": 3}, "ahead", 3, 0),
        ({"to": 2}, "ahead", 2, 200),
        ({"back_to": 8}, "ahead", 8, 0),
        ({"back_to": 1}, "ahead", 1, 0),
        ({"back_to": 2}, "ahead", 2, 0),
        ({"nearest": "stops"}, "ahead", 4, 0),
        ({"nearest": "stops"}, "either-way", 1, 0),
        ({"to": 1}, "either-way", 1, 200),
    ],
)
def test_where_a_card_leads_and_whether_it_passes_go(move, nearest, square, salary):
    squares = [STOP, {"name": "Chance", "deck": "d"}, "Gap", STOP]
    game = ring(*squares, decks={"d": [move]}, chained_draws=False, nearest=nearest)
    scene = Scene({}, {}, throws=[2], game=game).turn()
    assert (scene.square[0], scene.cash[0]) == (square, 1500 + salary)


@pytest.mark.parametrize(("chained", "cash"), [(True, 1700), (False, 1500)])
def test_a_card_that_leads_to_another_deck(chained, cash):
    top = {"chance": ["Go back three"], "chest": ["Bank error"]}
    scene = Scene({"square": 33}, {}, throws=[MISS], top=top, game=mc.load("us", chained_draws=chained)).turn()
    assert (scene.square[0], scene.cash[0]) == (33, cash)


def test_a_squares_own_move_comes_before_its_deck():
    game = ring({"name": "Both", "deck": "d", "by": 2}, decks={"d": [{"cash": 5}]})
    scene = Scene({}, {}, throws=[1], game=game).turn()
    assert (scene.square[0], scene.cash[0]) == (3, 1500)


@pytest.mark.parametrize("then", [{"deck": "d"}, {"by": 2}])
def test_a_player_ruined_on_a_square_goes_no_further(then):
    game = ring({"name": "Toll", "tax": 10} | then, decks={"d": [{"cash": 5}]})
    scene = Scene({"cash": 9}, {}, {}, throws=[1], game=game).turn()
    assert (scene.bankrupt[0], scene.square[0], scene.cash[0]) == (1, 1, 0)


def drawing(cards, **options):
    """Every throw stays on a square that draws from the last of three decks."""
    decks = {"a": ["Blank"] * 2, "b": ["Blank"], "c": cards}
    game = mc.vary(ring(decks=decks, dice=[[0]]), change={"Go": {"deck": "c"}})
    return Scene({}, {}, game=game, **options)


def gains(scene, turns):
    totals = [sum(scene.cash), *(sum(scene.turn().cash) for _ in range(turns))]
    return [after - before for before, after in pairwise(totals)]


CASH_CARDS = [{"cash": amount} for amount in (1, 2, -3)]


def test_a_deck_goes_round_in_its_order():
    assert gains(drawing(CASH_CARDS), 7) == [1, 2, -3, 1, 2, -3, 1]


def test_a_deck_goes_round_without_the_cards_that_are_held():
    scene = drawing([{"jail_free": True}, {"cash": 1}, {"jail_free": True}, {"cash": 2}])
    assert (gains(scene, 8), scene.jail_cards) == ([0, 1, 0, 2, 1, 2, 1, 2], [2, 0])
    assert drawing([{"jail_free": True}]).turn(4).jail_cards == [1, 0]


def test_every_order_of_a_deck_is_as_likely():
    orders = Counter(tuple(gains(drawing(CASH_CARDS, top="shuffled", seed=seed), 3)) for seed in range(90))
    assert len(orders) == 6
    assert stats.chisquare(list(orders.values())).pvalue > 0.001


def test_with_replacement_cards_repeat_and_jail_cards_do_nothing():
    scene = drawing([*CASH_CARDS, {"jail_free": True}], decks="replace")
    drawn = gains(scene, 40)
    assert (set(drawn), scene.jail_cards) == ({1, 2, -3, 0}, [0, 0])
    assert drawn[:4] != drawn[4:8]


def test_a_seller_of_jail_cards_sells_one_as_it_is_drawn():
    scene = Scene({"strategy": "friedman"}, {}, throws=[(3, 4)], top={"chance": ["Get out of Jail free"]}).turn()
    assert (scene.cash[0], scene.jail_cards[0], scene.t.luck.piles[0].count) == (1550, 0, 16)


def test_each_seat_has_dice_of_its_own():
    two, three = (Scene(*[{}] * players, game=mc.vary(ring(), dice="1d9"), seed=5) for players in (2, 3))
    paths = [[scene.turn(len(scene.square)).square[:2] for _ in range(8)] for scene in (two, three)]
    assert paths[0] == paths[1]
    assert any(first != second for first, second in paths[0])


def test_rounds_begin_with_the_player_to_move_and_the_richest_survivor_leads_at_the_cap():
    seats = [{"cash": 0, "square": 31}, {"cash": 900, "owns": {"brown": 1}}, {"cash": 2000, "owns": {"pink": 1}}]
    position = {"to_move": "Seat 1", "players": [seats[0], *(each | {"square": 20} for each in seats[1:])]}
    game = mc.vary(mc.load("us", dice=[[7]]), change={27: {"price": False, "to_jail": True}, 17: {"to_jail": True}})
    played = mc.play(game, games=1, seed=1, strategy=IDLE, max_rounds=3, position=position)
    outcome = played.games.fillna(-1).iloc[0].to_dict()
    assert outcome == {"winner": -1, "rounds": 3, "turns": 7, "leader": 2, "survivors": 2, "buildings": 5}
    assert played.landings[played.landings > 0].to_dict() == {
        "Community Chest (17)": 4,
        "Ventnor Avenue": 2,
        "Luxury Tax": 1,
        "In Jail": 6,
    }


@pytest.mark.parametrize(("cash", "leader"), [([5, 5], 0), ([5, 6], 1), ([6, 5], 0)])
def test_the_earlier_seat_leads_on_a_tie(cash, leader):
    assert Scene(*({"cash": each} for each in cash)).stepper.outcome["leader"] == leader


def test_rent_is_totalled_by_square():
    scene = Scene({}, {}, {"owns": [3]}, throws=[MISS, MISS]).turn(2)
    assert scene.t.tally.rents[3] == 8
