"""Players written in Python."""

import os
import random
import signal
import subprocess
import sys

import pytest

import monopoly_core as mc
from monopoly_core.simulated.games.engine import codes
from monopoly_core.simulated.games.players.player import DECISIONS


class Miser(mc.Player):
    def buys(self, view, square):
        return view.cash > 1400

    def bids(self, view, square):
        return 0


class Gambler(mc.Player):
    def __init__(self):
        self.bought = []

    def buys(self, view, square):
        self.bought.append(square)
        return view.random.random() < 3 / len(self.bought)


def echoing(habits):
    """It takes over every decision, only to give the usual answer."""
    methods = {name: lambda self, view, *about, name=name: view.usual(name, *about) for name in DECISIONS}
    return type("Echo", (mc.Player,), methods | {"habits": habits})()


def test_the_methods_are_the_engines_questions():
    assert [getattr(codes, name.upper()) for name in DECISIONS] == list(range(codes.QUESTIONS))


def test_with_nothing_overridden_it_is_balanced(us):
    assert mc.play(us, 4, 1500, 1, mc.Player()).games.equals(mc.play(us, 4, 1500, 1).games)


@pytest.mark.parametrize("rules", [{}, {"speed_die": True, "speed_policy": {"orange": 1}, "jail_ends_turn": False}])
def test_every_answer_survives_the_way_to_python_and_back(rules):
    game, names = mc.load("us-classic", **rules), ["balanced", "bold", "cautious", "friedman"]
    echoes, compiled = (mc.play(game, 4, 150, 1, seats, 80) for seats in (list(map(echoing, names)), names))
    assert echoes.games.equals(compiled.games)
    assert str(echoes.replay(3)) == str(compiled.replay(3))


def test_a_player_agrees_with_the_strategy_of_the_same_rule(us):
    class Thrifty(mc.Player):
        def buys(self, view, square):
            return square.group != "green" and view.cash - 100 >= square.price

        def bids(self, view, square):
            return 0 if square.group == "green" else min(square.price, view.cash - 100)

    seats = [
        [each, "loner"] for each in (type("T", (Thrifty,), {"habits": "loner"})(), {"offer": 0, "groups": {"green": 0}})
    ]
    assert mc.play(us, 2, 300, 1, seats[0], 50).games.equals(mc.play(us, 2, 300, 1, seats[1], 50).games)


def test_the_same_games_on_any_number_of_cores(us):
    class Local(Gambler):  # as in a notebook, no other process can import it
        pass

    player = Local()
    alone, spread = (mc.play(us, 2, 2100, 1, [player, "bold"], 60, workers) for workers in (1, 2))
    assert alone.games.equals(spread.games)
    assert alone.rents.equals(spread.rents)
    assert len(spread.replay(2050).log) == spread.games["turns"][2050]
    assert player.bought == []


def test_the_view(us):
    seen = {}

    class Looker(mc.Player):
        def in_jail(self, view):
            if not seen:
                boardwalk, rival = view.squares["Boardwalk"], view.others[0]
                seen["me"] = view.name, view.cash, view.square, view.jailed, view.failed_tries, view.jail_cards
                seen["mine"] = view.owns, view.worth, view.raisable, view.steps
                seen["rival"] = rival.name, rival.buildings, boardwalk.owner, boardwalk.rent, boardwalk.siblings
                seen["table"] = view.round, view.to_move, view.houses_left, view.hotels_left
                seen["names"] = {name for each in (view, rival, boardwalk) for name in dir(each) if name[0] != "_"}
                for target, name in ((view, "cash"), (rival, "cash"), (boardwalk, "owner"), (view, "anything")):
                    with pytest.raises(AttributeError):
                        setattr(target, name, 0)
            return "stay"

    hat = {"name": "Hat", "cash": 40, "square": "In Jail", "failed_tries": 1, "owns": {1: 0, 5: "mortgaged"}}
    position = {"round": 7, "players": [hat, {"name": "Boot", "cash": 5, "owns": {"dark blue": 2}}]}
    mc.play(us, None, 1, 1, [Looker(), "bold"], 1, position=position)
    assert not seen.pop("names") & {"table", "luck", "order", "window"}
    assert seen == {
        "me": ("Hat", 40, "Jail", True, 1, 0),
        "mine": (("Mediterranean Avenue", "Reading Railroad"), 200, 70, [("mortgage", "Mediterranean Avenue")]),
        "rival": ("Boot", 4, "Boot", 600, ("Park Place", "Boardwalk")),
        "table": (7, "Hat", 28, 12),
    }


@pytest.mark.parametrize(
    ("method", "answer", "problem"),
    [
        ("buys", lambda *_: 1 / 0, r"raised ZeroDivisionError on line \d+: division by zero"),
        ("buys", lambda *_: None, "answered None: expected True or False"),
        ("buys", lambda *_: "no", "expected True or False"),
        ("buys", lambda *_: sys.exit(), "raised SystemExit"),
        ("buys", lambda self, view, square: view.squares["Bordwalk"], "Did you mean 'Boardwalk'"),
        ("bids", lambda *_: float("nan"), "as a number"),
        ("in_jail", lambda *_: True, '"stay", "pay" or "card"'),
        ("in_jail", lambda *_: "card", "holds no jail card"),
    ],
)
def test_a_fault_names_the_player_the_decision_and_the_game(us, method, answer, problem):
    seats = ["bold", type("Clumsy", (mc.Player,), {method: answer})()]
    forfeited = mc.play(us, 2, 30, 1, seats, forfeit=True)
    first = forfeited.faults["game"][0]
    with pytest.raises(
        mc.InputError, match=rf"Clumsy \(Seat 1\), in `{method}`, in game {first} of seed 1: .*{problem}"
    ):
        mc.play(us, 2, 30, 1, seats)
    assert (forfeited.games["winner"][forfeited.faults["game"]] == 0).all()
    assert f"Seat 1 forfeits the game in `{method}`" in str(forfeited.replay(first))


def test_what_would_go_wrong_in_silence_is_refused(us, tmp_path):
    with pytest.raises(mc.InputError, match="Name it `buys`"):
        mc.play(us, strategy=type("Typo", (mc.Player,), {"buy": lambda self, view, square: False}))
    with pytest.raises(mc.InputError, match="checkpoint cannot tell"):
        mc.play(us, strategy=Miser(), checkpoint=tmp_path / "run.json")
    unseeded = type("Unseeded", (mc.Player,), {"bids": lambda *_: random.random() * 900, "buys": lambda *_: False})
    with pytest.raises(mc.InputError, match=r"view\.random"):
        mc.play(us, 4, 1, 1, unseeded).replay(0)
    (tmp_path / "run.py").write_text("raise SystemExit")
    with pytest.raises(mc.InputError, match="unknown strategy"):
        mc.play(us, position={"players": [{"cash": 1, "strategy": str(tmp_path / "run.py")}, {"cash": 1}]})


def test_a_paired_comparison_takes_players(us):
    assert mc.compare_play(us, "balanced", Miser(), players=2, games=300, seed=1).loc["win rate", "high"] < -0.2


def test_the_command_takes_a_file(us, command, tmp_path):
    source = (
        "import monopoly_core as mc\nclass Mine(mc.Player):\n def buys(self, view, square): return view.cash > 1400"
    )
    (tmp_path / "mine.py").write_text(f"{source}\n def bids(self, view, square): return 0\n", encoding="utf-16")
    printed = command(
        "play", "--games", 200, "--seed", 1, "--strategy", "mine.py", "--strategy", "bold", "--format", "csv"
    )
    assert f"Seat 0,mine,{mc.play(us, 2, 200, 1, [Miser(), 'bold']).win_rates['games'].iloc[0]}," in printed.stdout


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("body", ["return True", "while True: pass"])
def test_ctrl_c_stops_a_run(body):
    script = f"""
import monopoly_core as mc, itertools
calls = itertools.count()
class Mine(mc.Player):
    def buys(self, view, square):
        if not next(calls): print(flush=True)
        {body}
mc.play(mc.load(), 4, 10**7, 1, Mine(), workers=1, progress=False)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].strip().endswith(b"KeyboardInterrupt")
