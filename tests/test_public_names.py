"""Every public name says what it takes and returns, with an example and with named types."""

import inspect
import re
from importlib import import_module

import pytest
import yaml
from paths import ROOT

import monopoly_core as mc

MODULES = [
    mc,
    *(import_module(f"monopoly_core.{name}") for name in ("plot", "display", "live", "exercises", "explorer")),
]
NAMES = {f"{module.__name__}.{name}": getattr(module, name) for module in MODULES for name in module.__all__}
MEMBERS = {
    f"{name}.{key}": member
    for name, owner in NAMES.items()
    if inspect.isclass(owner)
    for key, member in vars(owner).items()
    if not key.startswith("_") and (inspect.isroutine(member) or isinstance(member, property))
}
FUNCTIONS = {name: each for name, each in NAMES.items() if inspect.isfunction(each)}
METHODS = {name: getattr(each, "__func__", each) for name, each in MEMBERS.items()}
METHODS = {name: each for name, each in METHODS.items() if inspect.isfunction(each)}


def test_every_name_has_an_example():
    assert [name for name, each in NAMES.items() if ">>> " not in (each.__doc__ or "")] == []


def test_every_member_of_a_class_is_explained():
    assert [name for name, each in MEMBERS.items() if not each.__doc__] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_explains_its_arguments_and_its_result(name):
    signature, text = inspect.signature(FUNCTIONS[name]), inspect.getdoc(FUNCTIONS[name])
    assert [each for each in signature.parameters if not re.search(rf"(?m)^ +(\w+, )*\**{each}(, \w+)*:", text)] == []
    assert "Returns:" in text or signature.return_annotation in (None, "None")


def test_no_signature_says_any():
    signatures = {name: str(inspect.signature(each)) for name, each in (FUNCTIONS | METHODS).items()}
    assert [name for name, signature in signatures.items() if re.search(r"(:|->) '?Any\b", signature)] == []


def test_the_citation_names_this_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))["version"] == mc.__version__
