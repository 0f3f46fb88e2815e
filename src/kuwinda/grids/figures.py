"""The outlines that mark a maze's ends, in cells. They are drawn, and read back from pictures."""

import numpy as np

# Pointing along x, from 0 to 0.72.
ARROW = 0.72 * np.array([0.13j, 0.42 + 0.13j, 0.42 + 0.42j, 1, 0.42 - 0.42j, 0.42 - 0.13j, -0.13j])
CIRCLE = np.exp(2j * np.pi * np.arange(32) / 32)
DISC = 0.3 * CIRCLE
STAR = -1j * np.tile([0.43, 0.2], 5) * np.exp(2j * np.pi * np.arange(10) / 10)
