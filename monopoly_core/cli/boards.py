"""`monopoly-lab save`, and the same step for commands that hand a board to notebooks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ..files import saving
from ..files.folders import Folder
from ..files.loading import load
from ..inputs import InputError, fold
from .options import load_options, overwrite_option

Pairs = Sequence[tuple[str, Any]]


@click.command()
@click.argument("edition")
@click.argument("file", type=Path)
@load_options
@overwrite_option
def save(edition: str, file: Path, overwrite: bool, **options: Any) -> None:
    """Save a board as one file that needs no options, to check it, edit it or give it to the notebooks.

    EDITION is a shipped edition, a board file or a table. FILE ends in .toml, or in .xlsx for a workbook.
    """
    if file.is_file() and not overwrite:
        raise InputError(f"{file} is already there. Choose another name, or add --overwrite.")
    saving.save(load(edition, **options), file)
    click.echo(f"wrote {file}")


def with_saved_board(from_file: Pairs, pairs: Pairs, folder: Path, overwrite: bool, table: dict[str, Any]) -> Pairs:
    """The `-p` pairs. A notebook takes only a path, so a board that needs the `table` options is saved in `folder`."""
    if not any(table.values()):
        return pairs
    named = [{value for name, value in each if fold(name) == "edition"} for each in (pairs, from_file)]
    if len(editions := named[0] or named[1]) != 1:
        raise InputError(
            "--extends, --column and --encoding need one board, given as -p edition FILE. "
            "For several, first turn each into a board file with `monopoly-lab save`."
        )
    game, target = load(edition := editions.pop(), **table), folder / f"{Path(edition).stem}.toml"
    Folder(folder).require_room([target], overwrite)
    Folder(folder).write({target: saving.board_text(game)})
    click.echo(f"wrote {target}, which is the board as it was read")
    return [*(pair for pair in pairs if fold(pair[0]) != "edition"), ("edition", str(target))]
