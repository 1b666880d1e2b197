"""Runs on a Dask cluster. Every scheduler, worker and proxy here is the test's own, on the loopback address."""

import os
import queue
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
import warnings
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from waiting import jobs_done, wait_until

import monopoly_core as mc
from monopoly_core.inputs import ResultWarning
from monopoly_core.simulated.runtime import cluster, jobs
from tuning.scores import Scorer, Trial

pytestmark = pytest.mark.xdist_group("dask")
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
LOOPBACK = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@pytest.fixture(scope="module")
def client():
    """The tests share it. Its cluster replaces the worker that one of them kills."""
    with LocalCluster(n_workers=2, **LOOPBACK) as local, Client(local, set_as_default=False) as client:
        yield client


@pytest.fixture
def empty():
    with LocalCluster(n_workers=0, **LOOPBACK) as local, Client(local) as client:
        yield client


@posix_only
def test_dask_gives_the_same_counts_with_a_worker_killed(us, client, tmp_path, monkeypatch, command):
    monkeypatch.setattr(jobs, "_SECONDS_BETWEEN_SAVES", 0)
    local, path, killed_at = mc.simulate(us, 2e9, 1, "cycle"), tmp_path / "run.json", []
    victim = next(iter(client.run(os.getpid).values()))

    def kill_a_worker():
        wait_until(lambda: jobs_done(path) >= 4, "the run to get going")
        os.kill(victim, signal.SIGKILL)
        killed_at.append(jobs_done(path))

    killer = threading.Thread(target=kill_a_worker)
    killer.start()
    remote = mc.simulate(us, 2e9, 1, "cycle", client=client, checkpoint=path)
    killer.join()
    assert killed_at[0] < jobs_done(path)
    assert remote.landings.equals(local.landings)
    assert remote.stderr.equals(local.stderr)

    words = ["simulate", "--rolls", "1e7", "--seed", 1]
    assert command(*words, "--scheduler", client.scheduler.address).stdout == command(*words).stdout


def test_dask_plays_the_same_games(us, client):
    local = mc.play(us, games=3000, seed=1)
    assert mc.play(us, games=3000, seed=1, client=client).games.equals(local.games)


def test_dask_plays_python_players_and_tournaments(us, client):
    class Local(mc.Player):
        def bids(self, view, square):
            return view.random.random() * square.price / (square != "Boardwalk")

    seats, options = [Local(), "bold"], {"games": 1200, "seed": 1, "max_rounds": 60}
    with pytest.warns(UserWarning, match="forfeits"):
        here, there = (mc.play(us, 2, strategy=seats, forfeit=True, client=each, **options) for each in (None, client))
    assert here.games.equals(there.games)
    with pytest.warns(UserWarning, match="forfeits"):
        here, there = (mc.tournament(us, seats, client=each, **options) for each in (None, client))
    assert here.games.equals(there.games)
    assert here.faults.equals(there.faults)
    assert len(here.faults)


def test_tuning_gets_the_same_scores_on_dask(client):
    trials = [Trial(mc.Expert(settings={"bid": bid}), mc.Strategy(), 2, 200, 1) for bid in (0.5, 1.5)]
    assert Scorer(client=client)(trials) == Scorer()(trials)


@contextmanager
def proxy(address, delay):
    """Yields a slow way to a local address, and a function that cuts it."""
    listener, sockets = socket.create_server(("127.0.0.1", 0)), []

    def in_background(work, *arguments):
        def quietly():
            with suppress(OSError):
                work(*arguments)

        threading.Thread(target=quietly, daemon=True).start()

    def receive(source, line):
        try:
            while data := source.recv(65536):
                line.put((time.monotonic() + delay, data))
        finally:
            line.put(None)

    def deliver(target, line):
        for due, data in iter(line.get, None):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(data)
        target.shutdown(socket.SHUT_RDWR)

    def accept():
        while True:
            pair = [listener.accept()[0], socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])))]
            sockets.extend(pair)
            for source, target in (pair, pair[::-1]):
                line = queue.Queue()
                in_background(receive, source, line)
                in_background(deliver, target, line)

    def cut():
        for each in [listener, *sockets]:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    in_background(accept)
    try:
        yield f"tcp://127.0.0.1:{listener.getsockname()[1]}", cut
    finally:
        cut()


def test_a_run_finishes_over_a_slow_link(us, client):
    with proxy(client.scheduler.address, delay=0.25) as (address, _), Client(address) as distant:
        for rolls in (1000, 10**7):
            assert mc.simulate(us, rolls, 1, client=distant).counts.equals(mc.simulate(us, rolls, 1).counts)


def test_a_lost_scheduler_gets_a_message_and_the_run_resumes(us, client, tmp_path):
    script = "from monopoly_core.simulated.runtime import jobs; jobs._SECONDS_BETWEEN_SAVES = 0\n"
    script += "import monopoly_core.__main__"
    path = tmp_path / "run.json"
    with proxy(client.scheduler.address, delay=0) as (address, cut):
        cutter = threading.Thread(target=lambda: (wait_until(lambda: jobs_done(path) >= 1, "a job"), cut()))
        cutter.start()
        words = ["simulate", "--rolls", "2e9", "--seed", "1", "--checkpoint", path, "--scheduler", address]
        result = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
        cutter.join()
    assert result.returncode == 2
    assert "Error: the connection to the Dask scheduler was lost" in result.stderr
    assert "Traceback" not in result.stderr
    assert mc.simulate(us, 2e9, checkpoint=path).counts.equals(mc.simulate(us, 2e9, 1).counts)


def test_a_closed_client_gets_the_same_message(us, empty):
    empty.close()
    with pytest.raises(mc.InputError, match="scheduler was lost"):
        mc.simulate(us, 1000, client=empty)


def test_an_empty_cluster_says_so_and_then_gives_up(us, empty, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_OF_PATIENCE", 2)
    with pytest.warns(UserWarning, match="has no workers"), pytest.raises(mc.InputError, match="dask worker tcp://"):
        mc.simulate(us, 1000, client=empty)


def test_an_adaptive_cluster_starts_from_no_workers(us):
    with LocalCluster(n_workers=0, **LOOPBACK) as local, Client(local) as client:
        local.adapt(minimum=0, maximum=1)
        with warnings.catch_warnings(action="error", category=ResultWarning):
            assert mc.simulate(us, 1000, 1, client=client).counts.equals(mc.simulate(us, 1000, 1).counts)


@pytest.mark.parametrize("change", ["another rule", "the first release's layout"])
def test_a_worker_with_another_engine_is_refused(us, empty, tmp_path, change):
    copy = Path(shutil.copytree(Path(mc.__file__).parent, tmp_path / "monopoly_core"))
    if change == "another rule":
        ledger = copy / "simulated/games/engine/ledger.py"
        before, after = ledger.read_text(encoding="utf-8").split("(1 + doubled)")
        ledger.write_text(f"{before}(1 + 2 * doubled){after}", encoding="utf-8")
    else:
        shutil.rmtree(copy / "simulated")
        (copy / "__init__.py").write_text("")
    words = ["-m", "distributed.cli.dask_worker", empty.scheduler.address, "--no-nanny", "--no-dashboard"]
    words += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen([sys.executable, *words], cwd=tmp_path, stderr=subprocess.DEVNULL) as worker:
        try:
            empty.wait_for_workers(1, timeout=120)
            with pytest.raises(mc.InputError, match=r"worker at tcp://.* does not run this copy of the engine"):
                mc.play(us, games=10, client=empty)
        finally:
            worker.kill()
