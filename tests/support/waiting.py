"""Waiting on a run that goes on elsewhere."""

import json
import time


def wait_until(condition, what):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)


def jobs_done(path):
    return json.loads(path.read_text())["done"] if path.exists() else -1
