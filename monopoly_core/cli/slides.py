"""`monopoly-lab slides`."""

from pathlib import Path
from typing import Any

import click

from ..files.folders import Folder
from ..files.writing import require_suitable_name, write_text
from ..inputs import InputError
from .boards import Pairs, with_saved_board
from .options import overwrite_option, table_options


@click.command()
@click.argument("notebooks", nargs=-1, required=True, metavar="NOTEBOOK...")
@click.option("-p", "pairs", nargs=2, multiple=True, metavar="NAME VALUE", help="Set a parameter. Repeatable.")
@click.option("-f", "file", type=Path, metavar="FILE", help="A YAML file of parameters. -p overrides it.")
@click.option("--out", type=Path, default="build/slides", show_default=True, help="A folder, or one .html file.")
@table_options
@overwrite_option
def slides(
    notebooks: tuple[str, ...], pairs: Pairs, file: Path | None, out: Path, overwrite: bool, **table: Any
) -> None:
    """Make a deck of slides of each notebook, as one page that needs no network.

    NOTEBOOK is a number such as 01, a file, or a folder. It is run first, if it has no outputs or you set a parameter.
    """
    from ..publishing.runner.catalogue import find_notebooks, read_notebook
    from ..publishing.runner.execute import NotebookFailed, execute
    from ..publishing.runner.parameters import checked_parameters, read_parameter_file
    from ..publishing.slides.deck import deck

    from_file, is_file = read_parameter_file(file) if file else [], out.suffix.lower() == ".html"
    pairs = with_saved_board(from_file, pairs, out.parent if is_file else out, overwrite, table)
    runs = checked_parameters(find_notebooks(notebooks), from_file, pairs)
    if not out.is_dir():
        require_suitable_name(out, "a deck", ".html")
    if is_file and len(runs) > 1:
        raise InputError(f"--out {out} is one file, and there are {len(runs)} notebooks. Name a folder.")
    targets = {path: out if is_file else out / f"{path.stem}.slides.html" for path in runs}
    folder = Folder(out)
    folder.require_room([] if is_file else targets.values(), overwrite)
    for path, parameters in runs.items():
        notebook = read_notebook(path)
        try:
            if parameters or not any(cell.get("outputs") for cell in notebook.cells):
                notebook = execute(path, parameters)
        except NotebookFailed as failure:
            raise click.ClickException(str(failure)) from None
        if is_file:
            write_text(out, deck(notebook, path))
        else:
            folder.write({targets[path]: deck(notebook, path)})
        click.echo(f"wrote {targets[path]}")
