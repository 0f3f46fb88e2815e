"""A data set's options."""

from typing import TYPE_CHECKING

from ..messages import Message
from ..recipes.lists import ListOf
from ..recipes.maze_needs import DESIGNS, PATTERNS
from ..recipes.needs import Need
from ..recipes.options import ARRAY_RECIPE, ENDS, RECIPE
from ..recipes.schema import Option, option_table, record
from ..recipes.values import Integer, Switch, Text
from .lengths import Lengths

EXPORT_SUFFIXES = (".parquet", ".jsonl")

OWN_ENDS = Need.none_of(
    *DESIGNS,
    *PATTERNS,
    "min_solution",
    "max_solution",
    ends_rule=("corners", "longest", "random"),
    why=Message("each would decide how far apart the ends are"),
)
THREADS = Option("threads", Integer(1, 4096), "How many cores to use; all unless given.")
DATASET = option_table(
    Option("count", Integer(1, 10**12), "How many mazes, after all filters.", 1000),
    ENDS["ends_rule"]._replace(default="auto"),
    Option("min_solution", Integer(0, 10**9), "Keep only solutions of this many moves or more.", 0),
    Option(
        "max_solution",
        Integer(0, 10**9),
        "Keep only solutions of this many moves or fewer.",
        manifest_version=2,
    ),
    Option(
        "solution_length",
        Lengths(),
        "Place the ends so many moves apart, or evenly over a range such as 10..20.",
        needs=(OWN_ENDS,),
        manifest_version=4,
    ),
    Option(
        "unique", Switch(), "Leave out repeated mazes, and their turns and mirror images.", False
    ),
    Option(
        "shard_size", Integer(1, 10**8), "Mazes to a file; about 16 million cells unless given."
    ),
    THREADS,
    Option("scheduler", Text(1000), "The address of a Dask scheduler to run on."),
)


ALGORITHM_LIST = option_table(
    RECIPE["algorithm"]._replace(
        type=ListOf(RECIPE["algorithm"].type), default=None, help="How to carve; or a list to mix."
    )
)
DATASET_RECIPE = {
    **ARRAY_RECIPE,
    "floors": RECIPE["floors"],
    "logic": RECIPE["logic"],
    **ALGORITHM_LIST,
}

if TYPE_CHECKING:
    from ..recipes.typed import DatasetOptions as DatasetOptions
else:
    DatasetOptions = record("DatasetOptions", DATASET, __name__)
