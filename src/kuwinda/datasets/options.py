"""A data set's options."""

from typing import TYPE_CHECKING

from ..recipes.lists import ListOf
from ..recipes.options import ENDS, RECIPE
from ..recipes.schema import Option, option_table, record
from ..recipes.values import Integer, Switch, Text

EXPORT_SUFFIXES = (".parquet", ".jsonl")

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
    Option("unique", Switch(), "Leave out repeated mazes.", False),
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

if TYPE_CHECKING:
    from ..recipes.typed import DatasetOptions as DatasetOptions
else:
    DatasetOptions = record("DatasetOptions", DATASET, __name__)
