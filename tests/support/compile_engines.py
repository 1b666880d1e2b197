"""Fills numba's cache, on two cores. Otherwise several tests would compile the same code at the same time."""

from concurrent.futures import ProcessPoolExecutor

import monopoly_core as mc
from monopoly_core.simulated.games.engine.facts import consult
from monopoly_core.simulated.games.engine.games import advance
from monopoly_core.simulated.games.network.scenes import judge_at
from monopoly_core.simulated.games.players.expert.answers import as_expert
from monopoly_core.simulated.games.players.habits.answers import by_habit
from monopoly_core.simulated.games.players.master.answers import as_master


def rules_and_simulator():
    advance.prepare()
    consult.prepare()
    judge_at.prepare()
    mc.simulate(mc.load(), 10**6, seed=1, progress=False)


def players():
    by_habit.prepare()
    as_expert.prepare()
    as_master.prepare()


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for job in [pool.submit(rules_and_simulator), pool.submit(players)]:
            job.result()
