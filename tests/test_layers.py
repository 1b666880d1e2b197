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
# From the ground up, as in docs/development.md. Each may import only those before it.
LAYERS = [
    "inputs",
    "chains",
    "model",
    "files",
    "exact",
    "simulated.runtime",
    "simulated.token",
    "simulated.games",
    "solving",
    "coach",
    "design",
    "display",
    "plot",
    "scripts",
    "live",
    "exercises",
    "explorer",
    "publishing.pages",
    "publishing.runner",
    "publishing.pictures",
    "publishing.authoring",
    "publishing.slides",
    "publishing.book",
    "course",
    "cli",
]
EXACT_MOVEMENT = ("model.movement", "model.matrices", "model.odds", "exact")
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


def within(module, *parts):
    return any(f"{module}.".startswith(f"monopoly_core.{part}.") for part in parts)


def modules_in(*parts):
    return [module for module in PATHS if within(module, *parts)]


def users_of(*parts, among):
    return {module for module in modules_in(among) if any(within(each, *parts) for each in imported_by(module))}


@pytest.mark.parametrize(
    "line",
    [
        "import monopoly_core.model",
        "import os, monopoly_core.model as m",
        "from .. import model",
        "def later():\n    from ..model import anything",
    ],
)
def test_every_kind_of_import_is_seen(line):
    assert list(imports(ast.parse(line), "monopoly_core.exact")) == ["monopoly_core.model"]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_up_the_layers(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    ties = [(module, each) for module in modules_in(layer) for each in imported_by(module)]
    assert ties or layer == "scripts"  # which imports nothing of ours
    if LAYERS.index(layer) > LAYERS.index("solving"):  # the package's own names all come from further down
        ties = [(module, each) for module, each in ties if each != "monopoly_core"]
    assert not [(module, each) for module, each in ties if not within(each, *allowed)]


def test_every_module_is_in_a_layer():
    outside = {module.removeprefix("monopoly_core") for module in PATHS if not within(module, *LAYERS)}
    assert outside == {"", ".__main__", ".simulated", ".publishing"}
    assert not imported_by("monopoly_core.simulated") | imported_by("monopoly_core.publishing")


def test_only_the_forecast_of_the_simulator_solves_a_chain():
    assert users_of("chains", among="simulated") == {"monopoly_core.simulated.token.forecast"}


def test_the_simulators_and_the_exact_results_share_no_rule():
    assert users_of(*EXACT_MOVEMENT, among="simulated") == {"monopoly_core.simulated.games.players.expert.odds"}
    assert not users_of("simulated.token", among="simulated.games")
    assert not users_of("simulated.games.engine", "simulated.token", among="solving")


def test_reading_files_needs_no_mathematics():
    assert not users_of("chains", *EXACT_MOVEMENT, among="files")


def test_the_rules_know_no_player():
    engine = modules_in("simulated.games.engine")
    assert {each for module in engine for each in imported_by(module) if within(each, "simulated.games")} <= set(engine)


def test_there_is_no_circle_of_imports():
    order = TopologicalSorter({module: imported_by(module) for module in PATHS}).static_order()
    assert set(order) == set(PATHS)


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
    # These check arguments, label results or answer other questions. No odds are worked out in them.
    aside = ["inputs", "model.arguments", "model.labels", "model.dice_notation", "model.house", "chains.rounding"]
    aside += ["model.rule_kinds", "model.words"]
    aside += ["model.speed", "model.speed_notation", "model.movement.speed_die"]  # for games with the Speed Die alone
    aside += ["model.card_choices"]  # for cards with a choice alone
    aside += [f"chains.{name}" for name in ("rewards", "moments", "absorbing", "reversal", "sampling")]
    for position, module in enumerate(core):
        assert not [each for each in imported_by(module) - set(core[:position]) if not within(each, *aside)], module


def test_exact_work_imports_no_heavy_library():
    script = "import sys, monopoly_core as mc; mc.visits(mc.load()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numba", "matplotlib", "IPython", "papermill", "nbformat", "dask"} & set(loaded)
