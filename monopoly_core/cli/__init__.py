"""The `monopoly-lab` command."""

from functools import partial

import click

from .. import __version__
from .advice import advise, evaluate, suggest, trade
from .balance import balance
from .boards import save
from .book import pdf, site
from .course import assign, grade, handouts, kinds
from .group import Commands
from .notebooks import init, run
from .odds import chance, odds
from .options import list_options_by_topic
from .play import play
from .quiz import quiz
from .recording import add_record_option, takes_record
from .redesign import redesign
from .repeat import repeat
from .report import report
from .simulate import simulate
from .slides import slides
from .tournament import tournament


@click.group(
    cls=Commands,
    commands=[
        run,
        repeat,
        init,
        save,
        odds,
        chance,
        simulate,
        play,
        tournament,
        report,
        evaluate,
        suggest,
        trade,
        advise,
        balance,
        redesign,
        site,
        pdf,
        slides,
        handouts,
        kinds,
        assign,
        grade,
        quiz,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__)
def main() -> None:
    """Notebooks and exact odds for the mathematics of Monopoly."""


for command in filter(takes_record, main.commands.values()):
    add_record_option(command)
for command in main.commands.values():
    if "salary" in {option.name for option in command.params}:
        command.format_options = partial(list_options_by_topic, command)  # type: ignore[method-assign]
