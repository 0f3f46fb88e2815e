"""`kuwinda.animate`, which shows a carving as it happens."""

from typing import TYPE_CHECKING, Unpack

import numpy as np

from .drawing.animation import Animation, animation
from .errors import KuwindaError
from .generation import layout_of, watch
from .limits import ANIMATED_CELLS
from .maze import Maze
from .recipes.options import PYTHON_ONLY, RECIPE, SIZE
from .recipes.recipe import make_recipe
from .recipes.signatures import takes_options

if TYPE_CHECKING:
    from .recipes.typed import GenerateKeywords


@takes_options(SIZE, RECIPE, PYTHON_ONLY)
def animate(
    width: int | str | None = None,
    height: int | None = None,
    **options: "Unpack[GenerateKeywords]",
) -> Animation:
    """The `steps` for these arguments as an animation, which a notebook shows and `save` writes."""
    if isinstance(width, Maze):
        raise KuwindaError(
            'animate takes a size; to watch a maze being solved, try maze.animate("bfs")'
        )
    recipe = make_recipe(width, height, **options)
    ANIMATED_CELLS.check(recipe.cell_count, "width")
    passages = np.zeros(recipe.grid.passages_shape, np.uint8)
    return animation(layout_of(recipe, passages)._replace(ends=None), watch(recipe))
