"""The package's public names, which are loaded on first use."""

import subprocess
import sys

import kuwinda


def test_every_public_name_is_there():
    assert {"generate", "Maze", "KuwindaError"} <= {*kuwinda.__all__} < {*dir(kuwinda)}
    assert all(getattr(kuwinda, name).__name__ == name for name in kuwinda.__all__)
    assert kuwinda.datasets.tile_images and not hasattr(kuwinda, "generat")


def test_importing_loads_no_numpy_and_no_name_needs_an_extra():
    code = (
        "import inspect, sys, kuwinda; assert 'numpy' not in sys.modules;"
        "from kuwinda import *; inspect.getmembers(kuwinda); assert 'gymnasium' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
