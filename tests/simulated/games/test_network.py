"""The network: its compiled layers against NumPy's, its gradient against differences, its scope and its training."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from distributed import Client, LocalCluster
from paths import ROOT
from scipy import sparse

import monopoly_core as mc
from benchmarks.positions import SOURCES
from monopoly_core.files.bundled import NETWORK
from monopoly_core.simulated.games.network.layout import INPUTS
from monopoly_core.simulated.games.network.loading import EDITIONS, shipped_weights, why_not
from monopoly_core.simulated.games.network.scenes import Judge
from monopoly_core.simulated.games.setup import make_setup
from tuning.learning import training
from tuning.learning.fitting import first_weights, forward, gradient
from tuning.learning.lessons import Lesson


def dealt(game, players, seed):
    written = SOURCES["random deals"](game, players, np.random.default_rng(seed))
    return make_setup(game, None, "expert", 1, written, "cycle", {}).position


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_the_compiled_layers_are_those_that_were_trained(us, players):
    judge = Judge(us)
    for seed in range(10):
        chances, inputs = judge.of_position(dealt(us, players, seed)), np.zeros((players, INPUTS))
        for row, given in zip(inputs, judge._judgement.inputs, strict=False):
            np.add.at(row, given.numbers[: given.count], given.values[: given.count])
        assert chances == pytest.approx(forward(shipped_weights(), sparse.csr_array(inputs), players)[0][0], abs=1e-5)


def test_seats_matter_only_by_the_order_of_play(us):
    position = dealt(us, 5, 1)
    turned = replace(position, seats=position.seats[2:] + position.seats[:2], to_move=3)
    assert Judge(us).of_position(turned) == pytest.approx(np.roll(Judge(us).of_position(position), -2), abs=1e-5)


def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(1)
    weights = {name: each.astype(float) for name, each in first_weights(rng).items()}
    lesson = Lesson(3, sparse.csr_array(rng.random((15, INPUTS)) < 0.05, dtype=float), rng.dirichlet([1] * 3, 5))

    def loss(name, change):
        return -(lesson.chances * np.log(forward(weights | {name: weights[name] + change}, lesson.inputs, 3)[0])).sum()

    for name, slope in gradient(weights, lesson)[0].items():
        step = 1e-7 * rng.normal(size=slope.shape)
        assert (loss(name, step) - loss(name, -step)) / 2 == pytest.approx((slope * step).sum(), rel=1e-4)


def test_the_weights_are_small():
    assert NETWORK.stat().st_size < 10**6


@pytest.mark.parametrize("edition", EDITIONS)
def test_it_knows_the_standard_editions_whatever_they_start_with(edition):
    assert why_not(mc.load(edition), 6) == why_not(mc.vary(mc.load(edition), bank={"starting_cash": 900}), 2) == ""


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"auctions": False}, "auctions"),
        ({"dice": "3d4"}, "dice"),
        ({"speed_die": True}, "speed_die"),
        ({"bank": {"salary": 100}}, "amounts"),
        ({"bank": {"houses": 20}}, "amounts"),
        ({"change": {"Boardwalk": {"price": 500}}}, "board"),
        ({"change": {"Income Tax": {"tax": 900}}}, "board"),
    ],
)
def test_it_says_what_it_does_not_know(us, changes, reason):
    assert reason in why_not(mc.vary(us, **changes), 4)


@pytest.mark.xdist_group("learning")
def test_training_learns_and_gives_the_same_weights_when_resumed_on_dask(us, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "TABLES", (2, 4))
    with ThreadPoolExecutor(1) as pool:
        whole, games = training.train(3, 1, tmp_path / "whole.npz", pool)

        class Stopping:
            rounds = iter([pool.map])

            def map(self, *given):
                return next(self.rounds)(*given)

        with pytest.raises(StopIteration):
            training.train(3, 1, tmp_path / "stopped.npz", Stopping())
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, **options) as cluster, Client(cluster, set_as_default=False) as client:
        resumed, resumed_games = training.train(3, 1, tmp_path / "stopped.npz", client.get_executor())
    assert resumed_games == games
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    positions = [dealt(us, 2, seed) for seed in range(100)]
    pupil, teacher = ([judge.of_position(each)[0] for each in positions] for judge in (Judge(us, whole), Judge(us)))
    assert np.corrcoef(pupil, teacher)[0, 1] > 0.7


@pytest.mark.xdist_group("learning")
def test_the_command_saves_weights_and_refuses_the_journal_of_another_run(tmp_path):
    def learn(*words):
        files = ["--journal", tmp_path / "journal.npz", "--out", tmp_path / "weights.npz"]
        command = [sys.executable, "-m", "tuning", "learn", "--rounds", "1", *files, *words]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert "Saved" in learn().stdout
    with np.load(tmp_path / "weights.npz") as saved:
        assert {name: saved[name].shape for name in saved} == {name: w.shape for name, w in shipped_weights().items()}
    assert "another --seed" in learn("--seed", "2").stderr
