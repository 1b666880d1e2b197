"""The master: legal, the same from a seed, stronger than the expert, and sensible in scenes that a person can judge."""

import re

import pytest
from matches import share

import monopoly_core as mc
from monopoly_core.simulated.games.network.loading import EDITIONS
from monopoly_core.simulated.games.players.master import settings, wits
from monopoly_core.simulated.games.players.master.entrant import Master


def first_turn(game, players, strategies, stage="build"):
    start = {"players": players, "stage": stage}
    return mc.play(game, games=1, seed=1, strategy=strategies, position=start, max_rounds=1).replay(0).log["story"][1]


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_it_breaks_no_rule_and_its_games_end(players):
    for edition in EDITIONS:
        for table in ("master", ["master", "expert", "master", "bold", "friedman", "loner"][:players]):
            played = mc.play(mc.load(edition), players, 50, 1, table, 300)  # a compiled player's foul is an error
            assert played.games["winner"].count() >= 45


def test_two_finish_their_games(us):
    assert mc.play(us, 2, 1000, 1, "master", 300).games["winner"].count() >= 970


@pytest.mark.parametrize(("players", "least"), [(4, 0.30), (2, 0.55)])
def test_it_beats_the_expert(us, players, least):
    assert share(us, "master", "expert", players, 6000) > least * players


def test_a_game_depends_only_on_its_seed_and_number(us):
    played = mc.play(us, games=1100, seed=3, strategy="master")
    assert played.games.equals(mc.play(us, games=1100, seed=3, strategy="master", workers=1).games)
    for number in range(985, 1015):
        assert len(played.replay(number).log) == played.games["turns"][number]
    league = mc.tournament(us, ["master", "expert", "bold"], games=60, seed=1)
    assert all(league.replay(number).ending for number in range(20, 40))


@pytest.mark.parametrize(
    ("edition", "players", "rules"), [("pocket", 2, {}), ("us", 7, {}), ("us", 4, {"free_parking_pot": True})]
)
def test_it_plays_as_the_expert_where_the_network_is_no_judge(edition, players, rules):
    games = [mc.play(mc.load(edition), players, 40, 1, each, 100, **rules).games for each in ("master", "expert")]
    assert games[0].equals(games[1])


def test_a_player_with_its_habits_plays_its_games(us):
    class Heir(mc.Player):
        habits = "master"

        def bids(self, view, square):
            return view.usual("bids", square)

        def builds(self, view):
            return view.usual("builds")

        def proposes(self, view):
            return view.usual("proposes")

    games = [mc.play(us, games=40, seed=1, strategy=[each, "bold", "master"]).games for each in (Heir(), "master")]
    assert games[0].equals(games[1])


def test_a_player_with_its_habits_may_interfere_with_its_plans(us):
    class Meddler(mc.Player):
        habits = "master"

        def builds(self, view):
            usual = view.usual("builds")
            return view.random.choice(view.steps) if view.steps and view.random.random() < 0.2 else usual

        def proposes(self, view):
            if view.refusals or view.random.random() < 0.5:
                return view.usual("proposes")
            return {view.name: [], view.others[0].name: [10**6]}

    assert mc.play(us, 3, 40, 1, [Meddler(), "master", "bold"], 60, forfeit=True).faults.empty


@pytest.mark.parametrize(("gives", "gets", "taken"), [(1, 19, False), (19, 1, True)])
def test_it_refuses_the_worse_half_of_a_swap(us, gives, gets, taken):
    class Swapper(mc.Player):
        def proposes(self, view):
            return {view.name: [us.labels[gives]], view.others[0].name: [us.labels[gets]]}

    rest = {1: [3], 19: [16, 18]}
    players = [{"cash": 1500, "owns": [gives, *rest[gets]]}, {"cash": 1500, "owns": [gets, *rest[gives]]}]
    assert ("trades with" in first_turn(us, players, [Swapper(), "master"])) == taken


def test_two_masters_swap_to_get_ahead_of_a_third(us):
    players = [{"cash": 1000, "owns": owns} for owns in ([16, 18, 24], [19, 21, 23], {"light blue": 5, "railroad": 0})]
    assert "trades with" in first_turn(us, players, "master")


def test_it_builds_with_cash_to_spare(us):
    players = [{"cash": 1500, "owns": "orange"}, {"cash": 1500, "square": 10, "owns": "red"}]
    assert first_turn(us, players, ["master", "loner"]).count("house") >= 9


def test_it_never_pays_more_for_a_deed_that_it_has_just_declined(us):
    played, won = mc.play(us, 4, 40, 2, "master", 300), []
    names = "|".join(re.escape(square.name) for square in us.squares)
    for story in (str(played.replay(game)) for game in range(40)):
        won += re.findall(rf"(Seat \d) declines to buy ({names})\. (?:\1 (?:owes|pays) the bank )([\d,]+) at", story)
    assert won
    assert all(int(paid.replace(",", "")) <= us.squares[us.position(deed)].deed.price for _, deed, paid in won)


def test_the_settings_are_the_same_everywhere():
    assert {name for name, _ in wits.Settings._fields_} == set(settings.RANGES)


def test_a_checkpoint_knows_the_network(us, tmp_path):
    options = {"games": 20, "seed": 1, "checkpoint": tmp_path / "run.json"}
    assert mc.play(us, strategy="master", **options).games.equals(mc.play(us, strategy="master", **options).games)
    with pytest.raises(mc.InputError, match="strategy"):
        mc.play(us, strategy=Master(network="other weights"), **options)
