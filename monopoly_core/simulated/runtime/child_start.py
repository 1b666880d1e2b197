"""The script that starts a child process: `python child_start.py MODULE PATH...` calls `MODULE.serve()`.

A tournament starts a process for each entrant, and most need only `mc.Player`. So the package's own imports, which
would bring pandas and SciPy, wait until one of its other names is asked for.
"""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any


def _import_package_on_demand() -> None:
    spec: Any = find_spec("monopoly_core")
    package = sys.modules[spec.name] = module_from_spec(spec)

    def load_the_rest(name: str) -> Any:
        del vars(package)["__getattr__"]
        spec.loader.exec_module(package)
        return getattr(package, name)

    vars(package)["__getattr__"] = load_the_rest


if __name__ == "__main__":
    module, sys.path[:] = sys.argv[1], sys.argv[2:]
    del sys.argv[1:]
    _import_package_on_demand()
    import_module(module).serve()
