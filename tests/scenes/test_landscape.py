"""The lines along a scene's horizon."""

from random import Random

import numpy as np
import pytest

from kuwinda.drawing.scenes.landscape import SHAPES


@pytest.mark.parametrize("shape", SHAPES)
def test_a_skyline_never_doubles_back(shape):
    """It is cut to the page by interpolation, which would turn its walls into slopes."""
    x, _ = SHAPES[shape](190, Random(1))
    assert (np.diff(x) > 0).all()
