"""`monopoly-lab simulate`."""

from pathlib import Path
from typing import Any

import click
import pandas as pd

from ..files.loading import load, title_of
from ..files.reading import read_toml
from ..inputs import at, fold
from ..simulated.token import run as simulation
from ..simulated.token.plan import DECK_MODES
from .options import format_option, game_options, print_rows, ranked
from .running import long_run_options, runner_arguments


@click.command()
@game_options
@click.option("--rolls", default="1e8", show_default=True, metavar="N", help="How many rolls to count.")
@click.option(
    "--decks",
    default="replace",
    show_default=True,
    metavar="MODE|FILE",
    help="replace, reshuffle, cycle, or a .toml file that lists each deck's cards from the top.",
)
@click.option("--game-length", metavar="N", help="Games of N rolls from square 0, instead of the long run.")
@click.option("--turns", metavar="N", help="Games of N turns from square 0, instead of the long run.")
@click.option("--warm-up", metavar="N", help="The least uncounted rolls before each game of the long run.")
@click.option("--report", type=click.Choice(["squares", "groups", "dice"], case_sensitive=False), default="squares")
@long_run_options
@format_option
def simulate(edition: str, rolls: Any, decks: str, report: str, form: str, **options: Any) -> None:
    """Throw dice and draw cards, and rank the squares.

    EDITION is a shipped edition (us by default) or a board file.
    """
    lengths = {name: options.pop(name) for name in ("game_length", "turns", "warm_up")}
    with runner_arguments(options) as running:
        game = load(edition, **options)
        run = simulation.simulate(game, rolls, decks=_mode_or_order(decks), **lengths, **running)
    heading = (
        f"{title_of(game)}: {run.rolls:,} rolls in {run.games:,} games, {run.turns:,} turns, {run.laps:,} laps. "
        f"Seed {run.seed}."
    )
    if form != "table":
        click.echo(heading, err=True)
    if report == "squares":
        rows = pd.concat([run.odds, run.stderr, run.counts, run.landings.sum(axis=1).rename("landings")], axis=1)
        print_rows(ranked(rows, "probability"), form, heading, {"probability": ".4%", "stderr": ".4%"})
    else:
        print_rows((run.groups if report == "groups" else run.dice).reset_index(), form, heading, {})


def _mode_or_order(decks: str) -> Any:
    if fold(decks) in DECK_MODES or not (Path(decks).suffix or Path(decks).is_file()):
        return decks
    with at(decks):
        return read_toml(Path(decks))
