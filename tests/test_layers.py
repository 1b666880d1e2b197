"""Imports point one way, classes keep to themselves, and the core stays small and light."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import monopoly_core

PACKAGE = Path(monopoly_core.__file__).parent
PATHS = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
GROUND = {"inputs", "description", "files"}
MAY_IMPORT = {
    "inputs": set(),
    "description": {"inputs"},
    "files": {"inputs", "description"},
    "labelling": {"inputs", "description"},
    "movement": GROUND,
    "chains": {"inputs"},
    "analyses": GROUND | {"labelling", "movement", "chains"},
    "money": GROUND | {"movement", "chains", "analyses"},
    "runtime": GROUND,
    "simulation": GROUND | {"labelling", "chains", "runtime"},
    "games": GROUND | {"labelling", "runtime", "movement", "analyses"},
    "solving": GROUND | {"movement", "money", "games"},
}
PRESENTATION = {"plot", "display", "live", "explorer", "exercises", "pages", "runner", "course", "book", "cli"}
PRESENTATION |= {"slides"}
OWN = ("self", "super()")


def tree(module):
    return ast.parse(PATHS[module].read_text(encoding="utf-8"))


def imports(source, package):
    """The package's own modules that the source imports, in any way and at any depth."""
    for node in ast.walk(source):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{base}.{alias.name}" if f"{base}.{alias.name}" in PATHS else base for alias in node.names]
        yield from (name for name in names if name in PATHS)


def imported_by(module):
    return set(imports(tree(module), module if PATHS[module].name == "__init__.py" else module.rpartition(".")[0]))


def part_of(module):
    return [*module.split("."), "the whole package"][1]


@pytest.mark.parametrize(
    "line",
    [
        "import monopoly_core.model.movement",
        "import os, monopoly_core.model.movement as m",
        "from .. import movement",
        "def later():\n    from ..movement import movement_of",
    ],
)
def test_every_kind_of_import_is_seen(line):
    assert list(imports(ast.parse(line), "monopoly_core.simulated.games")) == ["monopoly_core.model.movement"]


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_point_up_the_layers(part):
    imported = {part_of(each) for module in PATHS if part_of(module) == part for each in imported_by(module)}
    assert imported
    assert imported <= MAY_IMPORT[part] | {part}


def test_only_the_forecast_of_the_simulator_solves_a_chain():
    solving = {module for module in PATHS if "chains" in map(part_of, imported_by(module))}
    assert {module for module in solving if part_of(module) == "simulation"} == {
        "monopoly_core.simulated.token.forecast"
    }


def test_the_engine_and_the_exact_results_share_no_rule():
    exact = {module for module in PATHS if {"movement", "analyses"} & set(map(part_of, imported_by(module)))}
    assert {each for each in exact if part_of(each) == "games"} == {"monopoly_core.simulated.games.players.expert.odds"}
    solver = {each for module in PATHS if part_of(module) == "solving" for each in imported_by(module)}
    assert not [each for each in solver if ".engine" in each]


def test_the_rules_know_no_player():
    rules = [module for module in PATHS if module.startswith("monopoly_core.simulated.games.engine")]
    beyond = {each for module in rules for each in imported_by(module) if part_of(each) == "games"} - set(rules)
    assert beyond == {"monopoly_core.files.positions"}


def test_every_module_has_its_place():
    assert {part_of(module) for module in PATHS} == {*MAY_IMPORT, *PRESENTATION, "__main__", "the whole package"}
    loose = {path.stem for path in PACKAGE.glob("*.py")}
    assert loose == {"__init__", "__main__", "display", "exercises", "explorer"}


def test_there_is_no_circle_of_imports():
    order = TopologicalSorter({module: imported_by(module) for module in PATHS}).static_order()
    assert set(order) == set(PATHS)


def test_the_description_words_no_error():
    modules = [module for module in PATHS if part_of(module) == "description"]
    assert not [module for module in modules for node in ast.walk(tree(module)) if isinstance(node, ast.Raise)]


def test_nothing_reaches_for_anothers_private_members():
    def is_private(name):
        return name.startswith("_") and not name.endswith("_") and name not in ("_replace", "_fields")

    found = []
    for module in PATHS:
        for node in ast.walk(tree(module)):
            if isinstance(node, ast.Attribute) and is_private(node.attr) and ast.unparse(node.value) not in OWN:
                found.append((module, ast.unparse(node)))
            elif isinstance(node, ast.ImportFrom):
                found += [(module, alias.name) for alias in node.names if is_private(alias.name)]
    assert not found


def test_the_small_core_is_whole():
    manual = (PACKAGE.parent / "docs/development.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| \d+ \| `(\S+)\.py`", manual)
    core = [f"monopoly_core.{name.replace('/', '.')}".removesuffix(".__init__") for name in listed]
    assert monopoly_core.odds.__module__ == core[-1]
    for position, module in enumerate(core):
        beyond = {each for each in imported_by(module) - set(core[:position]) if part_of(each) != "inputs"}
        # These check arguments, label results or answer other questions. No odds are worked out in them.
        aside = {"files.arguments", "labelling.places", "chains.rounding", "description.house"}
        aside |= {"description.speed", "movement.speed_die"}  # for games with the Speed Die alone
        aside |= {f"chains.{name}" for name in ("rewards", "moments", "absorbing", "reversal", "sampling")}
        assert {each.removeprefix("monopoly_core.") for each in beyond} <= aside, module


def test_exact_work_imports_no_heavy_library():
    script = "import sys, monopoly_core as mc; mc.visits(mc.load()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numba", "matplotlib", "IPython", "papermill", "nbformat", "dask"} & set(loaded)
