"""Runs in Pyodide, and lists the pictures of each scene."""

import json
import sys
from pathlib import Path

sys.path.insert(0, "/job/in")

from kuwinda.drawing.scenes.scene import load_scene
from kuwinda.recipes.scenes import SCENES

pictures = {name: sorted(load_scene(name).pictures) for name in SCENES}
Path("/job/out/scenes.json").write_text(json.dumps(pictures))
