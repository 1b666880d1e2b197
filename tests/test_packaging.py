import os
import subprocess
import sys
import tomllib
import zipfile

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from paths import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
CONDA_NAMES = {"matplotlib-base": "matplotlib"}


def requirements(*extras):
    lines = PROJECT["dependencies"] + [line for extra in extras for line in PROJECT["optional-dependencies"][extra]]
    return {canonicalize_name(each.name): each.specifier for each in map(Requirement, lines) if not each.marker}


def test_the_conda_environment_agrees_with_pyproject():
    python, *packages, pip, from_pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    *not_on_conda, project = from_pip["pip"]
    packages += not_on_conda
    listed = {CONDA_NAMES.get(each.name, each.name): each.specifier for each in map(Requirement, packages)}
    assert listed == requirements("lab", "test", "dask")
    assert python.removeprefix("python=") in Requirement("python" + PROJECT["requires-python"]).specifier
    assert (pip, project) == ("pip", "--editable .")


def test_the_lock_file_satisfies_pyproject():
    lines = [line for line in (ROOT / "requirements.lock").read_text().splitlines() if not line.startswith("#")]
    pins = [(canonicalize_name(pin.name), str(pin.specifier).removeprefix("==")) for pin in map(Requirement, lines)]
    for name, allowed in requirements(*PROJECT["optional-dependencies"]).items():
        versions = [version for pinned, version in pins if pinned == name]
        assert versions, name
        assert all(version in allowed for version in versions), name


def test_a_wheel_runs_the_main_job_outside_the_checkout(tmp_path):
    pytest.importorskip("build", reason="building a wheel needs the dev extra")
    # With no flags, `build` makes the wheel from the sdist, which leaves out ignored files.
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")

    def python(*words):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *words], cwd=tmp_path, env=environment, text=True)

    assert python("-c", "from monopoly_core.files.bundled import NOTEBOOKS; print(NOTEBOOKS)").startswith(str(tmp_path))
    python("-m", "monopoly_core", "run", "03")
    assert "238 values" in (tmp_path / "build/03_doubles_120_states.html").read_text(encoding="utf-8")
    staging = "from monopoly_core.publishing.book.staging import *; stage(Path('source'), [])"
    python("-c", staging)
    assert (tmp_path / "source/docs/board.png").exists()
    python("-m", "monopoly_core", "init", "copies")
    shipped = [path.name for path in sorted((ROOT / "notebooks").glob("*.ipynb"))]
    assert [path.name for path in sorted((tmp_path / "copies").glob("*.ipynb"))] == shipped
    assert (tmp_path / "site/monopoly_core/py.typed").exists()
    version = next(tmp_path.glob("*.whl")).name.split("-")[1]
    assert python("-m", "monopoly_core", "--version").split()[-1] == version
