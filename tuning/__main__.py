"""The command. Each stage has a billion seeds to itself, so no result is measured on dice that chose it."""

import json
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import Any

import click
import numpy as np

import monopoly_core as mc
from monopoly_core.files.bundled import EXPERT, NETWORK
from monopoly_core.files.writing import replacing
from monopoly_core.simulated.games.players.entrants import read_entrant

from .learning.training import train
from .scores import Scorer, Trial
from .search import Search
from .spaces import EXPERTS, MASTERS, STRATEGIES

_TUNING, _COUNTERS, _CHECK, _LEARNING = range(1, 5)
_FAMILIES = {"masters": MASTERS, "experts": EXPERTS, "strategies": STRATEGIES}

Command = Callable[..., None]


def _seeds(stage: int, seed: int) -> Iterator[int]:
    return count(stage * 10**9 + seed * 10**5)


def _running(journal: str) -> Callable[[Command], Command]:
    def with_options(command: Command) -> Command:
        for option in (
            click.option("--seed", type=click.IntRange(0, 9_999), default=1, show_default=True),
            click.option("--journal", type=Path, default=journal, show_default=True, help="To resume from."),
            click.option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster."),
        ):
            command = option(command)
        return command

    return with_options


def _options(command: Command) -> Command:
    for option in (
        click.option("--players", type=click.Choice(["2", "4"]), multiple=True, default=["4", "2"], show_default=True),
        click.option("--generations", type=click.IntRange(1, 10_000), default=30, show_default=True),
        click.option("--games", type=click.IntRange(16), default=3200, show_default=True, help="For each candidate."),
    ):
        command = option(command)
    return _running("build/tuning.jsonl")(command)


def _client(scheduler: str | None) -> Any:
    if scheduler is None:
        return None
    from distributed import Client

    return click.get_current_context().with_resource(Client(scheduler))


def _scorer(journal: Path, scheduler: str | None) -> Scorer:
    return Scorer(journal, _client(scheduler))


@click.group()
def main() -> None:
    """Tune `expert`, train the network, or search for counters. Run a stopped command again to resume it."""


@main.command()
@_options
@click.option("--out", type=Path, default=EXPERT, help="[default: data/expert.json]")
def tune(players: tuple[str, ...], generations: int, games: int, seed: int, out: Path, **running: Any) -> None:
    """Tune the settings from their first guesses, and save them."""
    scorer, tables = _scorer(**running), json.loads(EXPERT.read_text(encoding="utf-8"))
    for seats in map(int, players):
        tables["two" if seats == 2 else "more"] = Search(scorer, seats, games, _seeds(_TUNING, seed)).tuned(generations)
        with replacing(out) as draft:
            draft.write_text(json.dumps(tables, indent=1) + "\n", encoding="utf-8")
    click.echo(f"Saved {out}, after {scorer.games:,} games.")


@main.command()
@_options
@click.option("--against", type=click.Choice(["expert", "master"]), default="expert", show_default=True)
@click.option(
    "--among", type=click.Choice(list(_FAMILIES)), multiple=True, help="[default: all, but no masters against expert]"
)
def counter(
    players: tuple[str, ...], against: str, among: tuple[str, ...], generations: int, games: int, seed: int, **run: Any
) -> None:
    """Search afresh for the best response to a shipped player, and measure it on new dice."""
    scorer, champion = _scorer(**run), read_entrant(against)
    for seats in map(int, players):
        for family in among or list(_FAMILIES)[against == "expert" :]:
            space, start = _FAMILIES[family], mc.Expert().settings(seats) if family == "experts" else None
            search, before = Search(scorer, seats, games, _seeds(_COUNTERS, seed)), scorer.games
            found = search.counter(space, space.point(start), champion, generations)
            spent, check = scorer.games - before, 25 * games
            (score,) = scorer([Trial(space.player(found), champion, seats, check, next(_seeds(_CHECK, seed)))])
            click.echo(
                f"{seats} players, among {family}, after {spent:,} games: {score.of_decided:.3f} × a fair share of "
                f"the decided games in {check:,} new ones, and {score.of_all:.3f} × of all.\n{space.numbers(found)}"
            )


@main.command()
@click.option("--rounds", type=click.IntRange(1, 8_000), default=300, show_default=True, help="Of play and learning.")
@click.option("--out", type=Path, default=NETWORK, help="[default: data/network.npz]")
@_running("build/learning.npz")
def learn(rounds: int, out: Path, seed: int, journal: Path, scheduler: str | None) -> None:
    """Train the network from random weights, and save it."""
    client = _client(scheduler)
    with client.get_executor() if client else ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            weights, games = train(rounds, next(_seeds(_LEARNING, seed)), journal, pool)
        except mc.InputError as error:
            raise click.ClickException(str(error)) from None
    with replacing(out) as draft, draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **weights)
    click.echo(f"Saved {out}, after {games:,} games.")


if __name__ == "__main__":
    main()
