"""From a 12-megapixel photo to a PDF."""

from pathlib import Path

import numpy as np
import peers
from measuring import IMPORT_NUMPY, KUWINDA, heading, number_from, process, race, row
from PIL import Image


def photo_file() -> Path:
    """Shapes at every scale, with grain, which is as much work as a real photo."""
    random, path = np.random.default_rng(1), peers.SCRATCH / "photo.jpg"
    layers = (random.integers(0, 64, (4 * n, 3 * n, 3), np.uint8) for n in (2, 8, 40, 1000))
    pixels = sum(np.asarray(Image.fromarray(each).resize((3000, 4000))) for each in layers)
    Image.fromarray(np.asarray(pixels)).save(path, quality=90)
    return path


def photos() -> None:
    heading("Photos")
    photo, sheet = photo_file(), peers.SCRATCH / "photo.pdf"
    make = "make", "--photo", photo, "--seed", 1, "-o", sheet
    rivals = {
        "numpy": process(*IMPORT_NUMPY),
        "a4": process(*KUWINDA, *make),
        "ten times": process(*KUWINDA, *make, 250, "--page", "600x800mm"),
    }
    times = race(rivals, 3)
    row("To A4, against `import numpy`", times["a4"] / times["numpy"], f"{times['a4']:.2f} s")
    row("Ten times the cells, against that", times["ten times"] / times["a4"])
    job = f"kuwinda.generate(photo={str(photo)!r}).save({str(sheet)!r})"
    peak = number_from(f"import kuwinda; {job}; print(peak())")
    row("Peak memory for A4", peak / 1e6, unit="MB")
