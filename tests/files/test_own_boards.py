"""Boards with their own money and words, squares that pay, and strategies that scale."""

import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import monopoly_core as mc
from monopoly_core import plot
from monopoly_core.display import in_money
from monopoly_core.model.currency import amount_text
from monopoly_core.simulated.runtime.checkpoints import Checkpoint


@pytest.fixture
def swedish(us):
    return mc.vary(us, currency="kr", in_jail="I fängelse")


def test_the_default_labels_stay(us):
    assert (us.places[-1], in_money(us, "rent")) == ("In Jail", "rent")


@pytest.mark.slow
def test_results_bear_the_boards_word_for_jail(us, swedish):
    odds = mc.odds(swedish)
    assert odds.index[-1] == mc.simulate(swedish, 1000, 1).counts.index[-1] == "I fängelse"
    assert odds.tolist() == mc.odds(us).tolist()
    assert mc.merge_jail(swedish, odds).equals(mc.odds(us, merge_jail=True))
    assert "I fängelse" in [text.get_text().replace("\n", " ") for text in plot.board(swedish, odds).axes[0].texts]
    assert mc.compare(us, swedish).loc["In Jail", ["counterpart", "difference"]].tolist() == ["I fängelse", 0]


@pytest.mark.slow
@pytest.mark.parametrize("word", ["In Jail", "i fängelse"])
def test_either_word_names_the_jail(us, swedish, word):
    assert mc.odds(swedish, after=1, start=word).tolist() == mc.odds(us, after=1, start="In Jail").tolist()
    position = {"players": [{"cash": 500, "square": word}, {"cash": 500}]}
    assert "50 kr to leave jail" in mc.play(swedish, games=1, seed=1, position=position).replay().log["story"][1]


@pytest.mark.parametrize(
    ("currency", "written"), [("£", "-£1,200"), ("R$", "-R$1,200"), ("kr", "-1,200 kr"), ("", "-1,200")]
)
def test_amounts(currency, written):
    assert amount_text(currency, -1200) == written


@pytest.mark.slow
def test_figures_and_tables_name_the_currency(swedish):
    assert list(in_money(swedish, mc.jail_policy(swedish)))[-2:] == ["worth (kr)", "best"]
    assert plot.net_worth(mc.play(swedish, games=1, seed=1).replay()).axes[0].get_ylabel() == "net worth (kr)"


@pytest.mark.parametrize("name", ["board.toml", "board.xlsx"])
def test_the_new_keys_are_saved(swedish, tmp_path, name):
    game = mc.vary(swedish, change={"Free Parking": {"cash": 25}, "Go": {"cash": -5}})
    mc.save(game, tmp_path / name)
    assert mc.load(tmp_path / name) == game


def test_a_table_names_its_currency_above_the_headings(tmp_path):
    (tmp_path / "board.csv").write_text(
        "Currency,€\nName,Price,Bonus\nLos,,\nWeg,60 €,\nPlatz,,5 €\n", encoding="utf-8"
    )
    game = mc.load(tmp_path / "board.csv")
    assert (game.currency, game.squares[2].cash) == ("€", 5)


@pytest.mark.parametrize(("words", "message"), [({"in_jail": "jail"}, "square's name"), ({"currency": 200}, "a sign")])
def test_bad_words(us, words, message):
    with pytest.raises(mc.InputError, match=message):
        mc.vary(us, **words)


@pytest.mark.slow
def test_words_do_not_part_a_run_from_its_checkpoint(us, swedish, tmp_path):
    first = mc.simulate(us, 1000, 1, checkpoint=tmp_path / "run.json")
    assert mc.simulate(swedish, 1000, checkpoint=tmp_path / "run.json").counts.tolist() == first.counts.tolist()


@pytest.mark.slow
@pytest.mark.parametrize("cash", [30, -30])
def test_a_square_that_pays(cash):
    # One die of three faces on three squares: each square gets a third of the landings.
    squares = ["Go", {"name": "Elm", "price": 10**6, "rent": 1}, {"name": "Gift", "cash": cash}]
    game = mc.make_game(squares, dice="1d3", bank={"salary": 0, "starting_cash": 10**4}, auctions=False)
    assert mc.cash_flow(game, exact=True)["per turn"][["squares", "total"]].tolist() == [Fraction(cash, 3)] * 2
    played = mc.play(game, 2, games=1, seed=1, max_rounds=50)
    assert played.replay().worth.iloc[-1].sum() == 2 * 10**4 + cash * played.landings["Gift"] != 2 * 10**4


def test_the_us_cash_flow_has_no_row_for_squares(us):
    assert "squares" not in mc.cash_flow(us).index


def times(game, factor):
    """The same game in a smaller unit of money."""
    squares = [
        replace(square, tax=square.tax * factor, deed=square.deed and _deed_times(square.deed, factor))
        for square in game.squares
    ]
    bank = {name: getattr(game.bank, name) * factor for name in ("salary", "jail_fine", "starting_cash")}
    return mc.vary(game, squares=squares, bank=bank, opening_bid=factor)


def _deed_times(deed, factor):
    amounts = {
        name: getattr(deed, name) and getattr(deed, name) * factor for name in ("price", "house_cost", "mortgage")
    }
    return replace(deed, rent=tuple(rent * factor for rent in deed.rent), **amounts)


@pytest.mark.slow
@pytest.mark.parametrize("strategy", ["balanced", "cautious", "friedman", mc.Strategy(bid=2)])
def test_shipped_strategies_play_the_same_game_in_any_unit(us, strategy):
    # Without cash on cards, bids that rise by 1 and rounded interest, the unit of money cannot matter.
    plain = times(mc.vary(us, decks={"chance": ["Blank"], "chest": ["Blank"]}, auctions=False), 1)
    plain = mc.vary(plain, change={n: {"mortgage": 40} for n, sq in enumerate(plain.squares) if sq.deed})
    small, large = (mc.play(times(plain, factor), 3, 200, 1, strategy, 100).games for factor in (1, 10_000))
    assert small.equals(large)


@pytest.mark.slow
def test_a_reserve_that_is_given_is_taken_as_it_is(us):
    large = times(us, 100)
    given, scaled, same = (
        mc.play(large, 3, 200, 1, mc.Strategy(**keys)).games for keys in ({"reserve": 100}, {}, {"reserve": 10_000})
    )
    assert scaled.equals(same)
    assert not scaled.equals(given)


@pytest.mark.slow
def test_a_childrens_board_is_bought_at_once():
    streets = [
        {"name": f"Street {n}", "group": f"g{n // 2}", "price": 1 + n // 4, "rent": 1 + n // 4} for n in range(20)
    ]
    squares = [each for side in range(4) for each in (f"Corner {side}", *streets[5 * side : 5 * side + 5])]
    junior = mc.make_game(squares, dice="1d6", bank={"starting_cash": 20, "salary": 2})
    played = mc.play(junior, games=300, seed=1)
    assert "now owns" in " ".join(played.replay().log["story"][:4])
    assert (
        played.games["rounds"].median()
        < mc.play(junior, 4, 300, 1, mc.Strategy(reserve=100)).games["rounds"].median() / 3
    )


@pytest.mark.slow
def test_a_checkpoint_from_before_the_scaling_opens_and_says_so(tmp_path):
    path, pocket = tmp_path / "run.json", mc.load("pocket")
    old = mc.play(pocket, 2, 50, 1, mc.Strategy("balanced", reserve=100), checkpoint=path)
    with pytest.raises(mc.InputError, match="another reserve"):
        mc.play(pocket, 2, 50, checkpoint=path)
    saved = json.loads(path.read_text())
    del saved["settings"]["reserve"]
    Checkpoint(path).save(saved["settings"], saved["done"], saved["result"], {1})
    with pytest.warns(UserWarning, match="reserves now scale"):
        assert mc.play(pocket, 2, 50, checkpoint=path).games.equals(old.games)


@pytest.mark.slow
@pytest.mark.parametrize(("engine", "games"), [("compiled", 200_000), ("plain", 3_000)])
@pytest.mark.parametrize("decks", ["replace", "cycle"])
def test_games_of_so_many_turns(us, engine, games, decks):
    game = mc.vary(us, jail_turns=3)
    run = mc.simulate(game, 5 * games - 4, 1, decks, turns=5, engine=engine)
    assert (run.games, run.turns) == (games, 5 * games)
    for counted, reward in ((run.rolls, "rolls"), (run.laps, "laps"), (run.counts["In Jail"], {"In Jail": 1})):
        exact = mc.rewards(game, reward, "turn").over(5)
        assert decks == "cycle" or abs(counted - games * exact["mean"]) < 4 * np.sqrt(games * exact["variance"])


def test_a_trace_of_so_many_turns(us):
    turns = mc.trace(us, seed=1, turns=30)["turn"]
    assert turns.unique().tolist() == list(range(1, 31))
    assert turns.equals(mc.trace(us, len(turns), 1)["turn"])


@pytest.mark.slow
def test_two_lengths_are_refused(us, command):
    with pytest.raises(mc.InputError, match="Leave out game_length"):
        mc.simulate(us, turns=5, game_length=5)
    assert "in 1,000 games, 30,000 turns" in command("simulate", "--rolls", "30000", "--turns", "30").output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edition", "twin", "last"),
    [("uk-current", "us", "Mayfair"), ("de", "us", "Schlossallee"), ("fr", "uk", "Rue de la Paix")],
)
def test_editions_that_differ_in_words_alone(edition, twin, last):
    game, other = mc.load(edition), mc.load(twin)
    assert (game.labels[-1], bool(game.currency)) == (last, True)
    assert mc.income(game).tolist() == pytest.approx(mc.income(other).tolist())
    assert mc.play(game, games=200, seed=1).games.equals(mc.play(other, games=200, seed=1).games)
