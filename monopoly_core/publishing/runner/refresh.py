"""Rewrites the stored outputs of notebooks in place. `make refresh` runs it."""

import sys
from pathlib import Path

from ...files.writing import write_text
from ...inputs import InputError
from ...simulated.runtime.machine import worker_count
from .batch import run_all
from .catalogue import find_notebooks, serialised
from .execute import execute


def _refresh(path: Path) -> None:
    write_text(path, serialised(execute(path, {})))
    print(f"refreshed {path.name}")


if __name__ == "__main__":
    try:
        errors = [each.error for each in run_all(_refresh, find_notebooks(sys.argv[1:]), worker_count(None))]
    except InputError as error:
        errors = [error]
    sys.exit("\n".join(f"Error: {error}" for error in errors if error) or None)
