"""A Gymnasium environment: `gymnasium.make("kuwinda.env:Kuwinda-v0", width=9)`, or `make_vec`."""

from ..errors import import_extra

import_extra("gymnasium", "the environment").register(
    "Kuwinda-v0",
    entry_point="kuwinda.env.environments:MazeEnv",
    vector_entry_point="kuwinda.env.environments:MazeVectorEnv",
)
