from . import datasets as datasets
from . import env as env
from .analysis.step import Step as Step
from .animating import animate as animate
from .books import book as book
from .datasets.batches import batch as batch
from .datasets.making import dataset as dataset
from .datasets.reader import Dataset as Dataset
from .errors import KuwindaError as KuwindaError
from .formats.loading import load as load
from .generation import from_id as from_id
from .generation import generate as generate
from .generation import steps as steps
from .maze import Maze as Maze
from .maze import from_tokens as from_tokens
from .reading.arrays import from_tiles as from_tiles
from .recipes.seeds import seed_from as seed_from
from .world import World as World

__version__: str
