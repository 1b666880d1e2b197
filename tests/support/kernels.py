"""Running several notebooks in one kernel. Starting a kernel often takes longer than the cells do."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from monopoly_core.publishing.runner.execute import execute


def run_in_turn(cell_lists, folder):
    """Each list of cells as an executed notebook. All names are forgotten between one and the next."""
    joined = new_notebook()
    for cells in cell_lists:
        joined.cells.append(new_code_cell("%reset -f"))
        joined.cells += [(new_code_cell if c.cell_type == "code" else new_markdown_cell)(c.source) for c in cells]
    nbformat.write(joined, folder / "joined.ipynb")
    done = iter(execute(folder / "joined.ipynb", {}).cells)
    return [new_notebook(cells=[next(done) for _ in range(1 + len(cells))][1:]) for cells in cell_lists]
