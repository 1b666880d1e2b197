"""Solved games, against a search in fractions and against the engine, which shares no rule with the solver."""

import math
import pickle
import random

import pytest
from by_hand_search import Search

import monopoly_core as mc

OFF = dict.fromkeys(["trading", "auctions", "mortgages", "selling_buildings", "between_turns"], False)
STREET = {"group": "red", "price": 20, "house_cost": 10, "rent": [10, 30, 50, 60, 70, 80]}
SQUARES = [
    {"name": "Go"},
    {"name": "Elm"} | STREET,
    {"name": "Jail", "kind": "jail"},
    {"name": "Chance", "deck": "chance"},
    {"name": "Oak"} | STREET,
    {"name": "Police", "to_jail": True},
    {"name": "Well", "group": "utility", "price": 30, "dice_rent": [10]},
    {"name": "Tax", "tax": 20},
]
DECK = [
    {"text": "a", "to": 1, "rent_multiplier": 2, "cash": -10},
    {"text": "b", "by": -4},
    {"text": "c", "from_each_player": 20},
    {"text": "d", "repairs": [10, 0], "cash": 10},
    {"text": "e", "from_each_player": -10},
]
BANK = {"salary": 10, "jail_fine": 10, "starting_cash": 60, "houses": 3, "hotels": 0}


def tiny(rounds, dice=((1, 2), (1, 2)), doubles=False, richest_by="worth", **more):
    rules = OFF | {"shuffle_after_draw": True, "end_after_rounds": rounds, "richest_by": richest_by} | more
    game = mc.make_game(
        SQUARES, decks={"chance": DECK}, bank=BANK, dice=list(map(list, dice)), doubles=doubles, **rules
    )
    return game, Search(SQUARES, DECK, dice, BANK, rounds, doubles, richest_by == "cash")


@pytest.fixture(scope="module")
def duel():
    return mc.solve(mc.load("duel"))


def rate(game, strategies, seat, games, **options):
    played = mc.play(game, games=games, seed=1, strategy=strategies, workers=1, progress=False, **options)
    return (played.games["winner"] == seat).mean()


def margin(games):
    return 3.5 * math.sqrt(0.25 / games)


@pytest.mark.parametrize(
    "rules", [(4,), (2, ((1, 2), (1, 2)), True), (3, ((1, 3, 4),), False, "cash"), (2, ((-1, 9), (0, 2)))], ids=str
)
def test_the_value_is_that_of_a_plain_search(rules):
    game, search = tiny(*rules)
    assert mc.solve(game).value == pytest.approx(float(search.value()), abs=3e-7)


def test_every_move_in_any_position_is_that_of_a_plain_search():
    (game, search), chance = tiny(4), random.Random(1)
    solved, stages = mc.solve(game), set()
    for _ in range(70):
        me, round_, both = chance.randrange(2), chance.randint(3, 4), chance.choice([0, 1])
        owners = chance.choice([[both, both], [chance.choice([None, 0, 1]) for _ in range(2)]])
        built = chance.choice([(0, 0), (0, 1), (1, 1)]) if owners == [both, both] else (0, 0)
        lots = [(None, 0)] * 8
        lots[1], lots[4], lots[6] = *zip(owners, built, strict=True), (chance.choice([None, 0, 1]), 0)
        tokens = [chance.choice([(1, None), (4, None), (6, None), (2, 0), (2, 1), (2, 2)]) for _ in range(2)]
        seats = [(*token, chance.choice([0, 10, 20, 25, 50, 300])) for token in tokens]
        for_sale = seats[me][1] is None and lots[seats[me][0]][0] is None
        stage = "buy" if for_sale else chance.choice(["roll", "build"])
        players = [
            {"cash": cash, "square": square if tries is None else "In Jail", "failed_tries": tries or 0}
            | {"owns": {game.labels[n]: houses for n, (owner, houses) in enumerate(lots) if owner == seat}}
            for seat, (square, tries, cash) in enumerate(seats)
        ]
        moves = solved.moves({"players": players, "to_move": f"Seat {me}", "round": round_, "stage": stage})
        state = round_, me, seats[me], seats[1 - me], tuple(lots)
        if stage == "roll":
            expected = search.ways_to_roll(*state, 0)
            expected = {
                {"roll": "do nothing", "stay": "stay in jail"}.get(k, "pay the fine"): v for k, v in expected.items()
            }
        elif stage == "build":
            expected = {"do nothing": search.pass_on(*state), moves.index[0]: search.build(*state)}
        else:
            best = search.move((round_, me, 0, 0), seats[me][0], 0, seats[me][2], *state[3:])
            expected = {"decline": search.build(*state), moves.index[0]: best}
        assert moves["chance"][list(expected)].tolist() == pytest.approx(list(map(float, expected.values())), abs=1e-6)
        assert moves["cost"].tolist() == pytest.approx((moves["chance"].iloc[0] - moves["chance"]).tolist())
        stages.add((stage, len(moves) > 1))
    assert len(stages) == 6


@pytest.mark.parametrize(
    "rules",
    [{"doubles": True}, {"doubles": True, "jail_doubles_roll_again": True, "double_salary_on_go": True}, {}],
    ids=str,
)
def test_the_engine_wins_at_the_solved_rate_under_other_rules(rules):
    game = mc.vary(tiny(5, **rules)[0], bank={"houses": 8, "hotels": 1, "starting_cash": 60 if rules else 150})
    solved = mc.solve(game)
    assert rate(game, [solved.player] * 2, 0, 6000) == pytest.approx(solved.value, abs=margin(6000))


@pytest.mark.xdist_group("duel")
class TestTheDuel:
    def test_the_engine_wins_at_the_solved_rate(self, duel):
        assert rate(duel.game, [duel.player] * 2, 0, 12_000) == pytest.approx(duel.value, abs=margin(12_000))

    def test_no_other_player_does_better_than_the_value(self, duel):
        class Whimsical(mc.Player):
            def buys(self, view, square):
                return view.random.random() < 0.9

            def builds(self, view):
                return view.random.choice([None, *view.steps])

        class Jailbird(mc.Player):
            habits = mc.Strategy(reserve=0, jail_turns=3)

        for other in ("balanced", "bold", "friedman", "expert", Whimsical(), Jailbird()):
            assert rate(duel.game, [other, duel.player], 0, 1500) < duel.value + margin(1500)
            assert rate(duel.game, [duel.player, other], 1, 1500) < 1 - duel.value + margin(1500)

    def test_the_moves_are_those_that_the_engine_allows(self, duel):
        seen = []

        class Witness(mc.Player):
            def builds(self, view):
                seats = [
                    {"cash": each.cash, "square": "In Jail" if each.jailed else str(each.square)}
                    | {"failed_tries": each.failed_tries, "owns": {str(own): own.built for own in each.owns}}
                    for each in view.players
                ]
                position = {"players": seats, "to_move": view.name, "round": view.round, "stage": "build"}
                plans = {
                    f"build {square.group} up to "
                    + "-".join(str(each.built + (each == square)) for each in square.siblings)
                    for _, square in view.steps
                }
                moves = set(duel.moves(position).index) - {"do nothing"}
                seen.append((plans <= moves and bool(plans) == bool(moves), {action for action, _ in view.steps}))
                return view.random.choice([None, *view.steps])

        rate(duel.game, [Witness(), Witness()], 0, 40)
        assert all(agrees for agrees, _ in seen)
        assert set().union(*(actions for _, actions in seen)) == {"build"}

    def test_it_does_not_always_buy(self, duel):
        players = [
            {"cash": 200, "square": "Mill Road", "owns": ["Mill Lane", "Park Row"]},
            {"cash": 100, "owns": "Park View"},
        ]
        assert duel.moves({"players": players, "stage": "buy", "round": 8}).loc["buy Mill Road", "cost"] > 0.05

    def test_a_position_out_of_reach_is_refused_if_it_is_large(self, duel):
        with pytest.raises(mc.InputError, match="multiples of 100"):
            duel.moves({"players": [{"cash": 510}, {"cash": 499}]})
        with pytest.raises(mc.InputError, match="Give solve the same position"):
            rate(duel.game, [duel.player] * 2, 0, 5, position={"players": [{"cash": 900}, {"cash": 900}]})
        with pytest.raises(mc.InputError, match="only the game that was solved"):
            rate(duel.game, [duel.player] * 2, 0, 5, end_after_rounds=5)
        with pytest.raises(mc.InputError, match="table of two"):
            rate(duel.game, duel.player, 0, 5)


def test_it_plays_from_a_position_and_in_other_processes():
    game = tiny(6)[0]
    position = {
        "players": [{"cash": 35, "owns": "red"}, {"cash": 100, "square": "In Jail"}],
        "to_move": "Seat 1",
        "round": 2,
    }
    solved = mc.solve(game, position)
    assert rate(game, [solved.player] * 2, 0, 4000, position=position) == pytest.approx(solved.value, abs=margin(4000))
    player = mc.solve(game).player
    assert len(pickle.dumps(player)) < 20_000
    league = mc.tournament(game, [player, "bold"], games=600, seed=1)
    assert (league.table.index[0], len(league.faults)) == ("perfect", 0)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (lambda: mc.load("us"), "28 deeds.*Shrink"),
        (lambda: mc.load("pocket"), "Load it with trading=False, auctions=False, .*end_after_rounds=10"),
        (lambda: mc.load("duel", end_after_rounds=40), "too large.*end_after_rounds"),
        (lambda: mc.load("duel", end_after_rounds=10**6), "1,000,000 rounds"),
        (lambda: mc.vary(mc.load("duel"), bank={"salary": 101}), "too large.*round all amounts"),
        (lambda: mc.vary(mc.load("duel"), bank={"starting_cash": 10**12}), "too large"),
        (lambda: mc.load("duel", doubles=True, doubles_limit=0), "doubles=False"),
        (lambda: mc.load("duel", speed_die=True), "speed_die=False"),
        (lambda: mc.vary(mc.load("duel"), change={"Tax": {"tax_percent": 10}}), "tax_percent off Tax"),
        (lambda: mc.vary(mc.load("duel"), change={"Mill Lane": {"deck": "chance"}}), "Mill Lane does"),
        (lambda: "duel", "expected a game"),
    ],
)
def test_what_cannot_be_solved_is_refused(game, message):
    with pytest.raises(mc.InputError, match=message):
        mc.solve(game())


def test_the_rules_that_a_refusal_asks_for_are_enough():
    assert 0 < mc.solve(mc.vary(mc.load("duel", end_after_rounds=2), dice="1d4")).value < 1
    with pytest.raises(mc.InputError) as refusal:
        mc.solve(mc.load("pocket"))
    rules = eval(f"dict({str(refusal.value).partition('Load it with ')[2][:-1]})")
    with pytest.raises(mc.InputError, match="too large"):
        mc.solve(mc.load("pocket", **rules))
