"""A data set as one table, in Parquet or JSON Lines, written a part at a time."""

import io
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath
from typing import Any

import numpy as np

from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..errors import KuwindaError, import_extra
from ..formats.saving import Output, plan_outputs
from ..messages import or_list
from ..prompts.asking import moves_along, to_prompt
from ..recipes.algorithms import HUNT_AND_KILL
from ..system import progress
from ..system.files import FilePath
from ..system.writing import Claims, write_files
from .manifest import NAME
from .named import marks_of
from .options import EXPORT_SUFFIXES
from .reader import ShardReader, stored_frame, stored_layout

CHUNK_CELLS = 2**19  # cells at a time
CHUNK_IMAGES = 1000  # images at a time, at most; a reader fetches a whole chunk to show one
# In a Parquet file's metadata, this makes Hugging Face's `datasets` decode the column `image`.
# Without the mode, a PNG with a palette would reach a model as indices and not as colours.
IMAGE_FEATURES = {"info": {"features": {"image": {"_type": "Image", "mode": "RGB"}}}}

Row = dict[str, Any]


def export(data: ShardReader, path: FilePath, prompts: str | None, images: bool = False) -> None:
    """Write a data set as one table. `prompts` is the kind of prompt for each row, if any."""
    suffix, manifest = PurePath(path).suffix.lower(), data.manifest
    if suffix not in EXPORT_SUFFIXES:
        raise KuwindaError(
            "cannot write {path}: the suffix must be {known}",
            path=path,
            known=or_list(EXPORT_SUFFIXES),
        )
    if images and suffix != ".parquet":
        raise KuwindaError("cannot write {path}: only a .parquet file can hold images", path=path)
    Claims([manifest.folder / NAME]).claim(path)
    parts = _row_chunks(data, prompts, plan_outputs(["png"], {})[0] if images else None)
    write_files([(path, _parquet(parts) if suffix == ".parquet" else _json_lines(parts))])


def _row_chunks(data: ShardReader, prompts: str | None, png: Output | None) -> Iterator[list[Row]]:
    recipe = data.manifest.recipe
    size = max(1, CHUNK_CELLS // (recipe["width"] * recipe["height"]))
    if png:
        size = min(size, CHUNK_IMAGES)
    with progress.task("Exporting", recipe["count"]) as task:
        for task.done in range(0, recipe["count"], size):
            yield [*_rows(data, range(recipe["count"])[task.done : task.done + size], prompts, png)]


def _rows(
    data: ShardReader, indices: range, prompts: str | None, png: Output | None
) -> Iterator[Row]:
    mazes, kinds = data.mazes(indices)
    paths = np.split(mazes.path_cells, mazes.path_sizes.cumsum()[:-1])
    frames = {
        size: stored_frame(kind)
        for size, kind in {k["size"]: k for k in kinds if "id" not in k}.items()
    }
    for seed, padded, path, kind in zip(
        mazes.seeds.tolist(), mazes.passages, paths, kinds, strict=True
    ):
        layout = stored_layout(kind, seed, padded, path, frames.get(kind["size"]))
        grid = layout.grid
        cells = grid.names_of(path).tolist()
        row = {
            "id": layout.id,
            "seed": str(seed),  # as text, since many readers stop at 2**53 or 2**63
            "grid": kind["grid"],
            "width": kind["width"],
            "height": kind["height"],
            "algorithm": kind.get("algorithm", HUNT_AND_KILL),
            **_contents(layout),
            "start": cells[0],
            "finish": cells[-1],
            "path": cells,
            "length": len(cells) - 1,
        }
        if layout.grid.wrap:
            row["wrap"] = layout.grid.wrap
        if grid.rectilinear and grid.in_rows:
            row["moves"] = moves_along(grid, path)
        if prompts:
            row["prompt"] = to_prompt(layout, prompts)
        if png:
            row["image"] = {"bytes": b"".join(png.chunks(layout)), "path": None}
        yield row


def _contents(layout: Layout) -> Row:
    if not layout.grid.in_rows:
        return {"edges": layout.grid.names_of(edges(layout)).tolist()}
    marks = {"marks": marks_of(layout).tolist()} if layout.activity else {}
    return {"passages": layout.passages.tolist(), **marks}


def _json_lines(parts: Iterator[list[Row]]) -> Iterator[bytes]:
    for rows in parts:
        yield "".join(f"{json.dumps(row, separators=(',', ':'))}\n" for row in rows).encode()


def _parquet(parts: Iterator[list[Row]]) -> Iterator[bytes]:
    arrow = import_extra("pyarrow", "Parquet")
    parquet, cell = import_extra("pyarrow.parquet", "Parquet"), arrow.list_(arrow.int32())
    types = {
        **dict.fromkeys(("width", "height", "length"), arrow.int32()),
        **dict.fromkeys(("passages", "marks"), arrow.list_(arrow.list_(arrow.uint8()))),
        "edges": arrow.list_(arrow.list_(cell)),
        "start": cell,
        "finish": cell,
        "path": arrow.list_(cell),
        "image": arrow.struct({"bytes": arrow.binary(), "path": arrow.string()}),
    }
    first, sink = next(parts), io.BytesIO()
    schema = arrow.schema([(name, types.get(name, arrow.string())) for name in first[0]])
    if "image" in schema.names:
        schema = schema.with_metadata({"huggingface": json.dumps(IMAGE_FEATURES)})
    with parquet.ParquetWriter(sink, schema) as writer:
        for rows in chain([first], parts):
            writer.write_table(arrow.Table.from_pylist(rows, schema))
            yield sink.getvalue()
            sink.seek(0)  # the writer counts its own position
            sink.truncate()
    yield sink.getvalue()
