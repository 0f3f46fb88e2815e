"""Many mazes as arrays: batches in memory, and data sets on disk."""

from ..prompts.tokens import vocabulary
from .arrays import connection_list, tile_images

__all__ = ["connection_list", "tile_images", "vocabulary"]
