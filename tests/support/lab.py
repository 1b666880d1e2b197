"""A real JupyterLab, for the browser tests."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager, suppress


@contextmanager
def jupyterlab(notebook):
    """The address of the notebook in a JupyterLab on loopback, with settings of its own."""
    folder = notebook.parent
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    environment = os.environ | {name: str(folder / ".jupyter") for name in folders}
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), environment["PATH"]])
    token = secrets.token_hex()
    options = ["--no-browser", "--ip=127.0.0.1", "--port=0", f"--IdentityProvider.token={token}"]
    options += ["--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options += ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=folder, env=environment) as server:
        try:
            deadline = time.monotonic() + 120
            while not (written := [path for path in folder.glob(".jupyter/jpserver-*.json") if path.stat().st_size]):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            yield f"{json.loads(written[0].read_text())['url']}lab/tree/{notebook.name}?token={token}"
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(20)
            server.kill()  # on a busy machine it can hang while it stops its kernel


def lab_command(page, name, **arguments):
    page.evaluate("async (call) => { await window.jupyterapp.commands.execute(...call) }", [name, arguments])


def open_notebook(page, address):
    """Returns when the kernel is ready."""
    page.goto(address)
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'")
