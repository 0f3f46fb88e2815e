"""Worksheets, in which the answers decide the way."""

from itertools import islice

import numpy as np

from ...recipes.practice_sizes import PAGE_WIDTH, SheetSize, sheet_size, text_width
from ...recipes.recipe import Recipe
from ...recipes.seeds import Stream
from ..puzzle import Built, distances
from .dealing import deal, facts_for, pictures_for
from .network import Network, NetworkDesigner
from .spacing import BOX_PADDING, LEAST_SIGN, NUMBERED_BOX, SIGN_PADDING, Spacing
from .worksheet import Box, Worksheet, read

__all__ = ["build", "read"]

TRIES = 40  # networks, at most, to find one that is narrow enough for its text


def build(recipe: Recipe) -> Built:
    grid, practice, stream = recipe.grid, recipe.options.practice, Stream(recipe.seed)
    assert practice
    size = sheet_size(practice, recipe.options.questions)
    facts, tried = facts_for(practice, size, stream), []
    networks = NetworkDesigner(grid, size.questions, size.most_ways, stream).networks()
    for network in islice(networks, TRIES):
        boxes = deal(network, facts, stream)
        is_numbered = size.form != "plain" or bool(practice.words)
        tried.append((_width(network, boxes, size, is_numbered), network, boxes))
        if 102 * tried[-1][0] <= PAGE_WIDTH:  # the estimate may be a little short
            break
    _, network, boxes = min(tried, key=lambda each: each[0])
    start, exits = network.route[0], pictures_for(network, stream)
    sheet = Worksheet(grid, practice.subject, size.form, start, boxes, exits)

    graph, mask = grid.graph(), np.zeros(grid.shape, np.bool_)
    mask.flat[[*boxes, *exits]] = True
    ways = [(box, to) for box in distances(network.ways, start) for to in network.ways.get(box, ())]
    joined = {*ways, *((to, box) for box, to in ways)}
    sides = zip(graph.cell.tolist(), graph.beyond.tolist(), strict=True)
    passages = grid.passages(graph, np.array([side in joined for side in sides]))
    cell = {place: divmod(place, grid.width) for place in (*boxes, *exits)}
    steps = [("start", cell[start], None), *(("join", cell[to], cell[box]) for box, to in ways)]
    return Built(passages, mask, (cell[start], cell[network.route[-1]]), sheet, steps)


def _width(network: Network, boxes: dict[int, Box], size: SheetSize, is_numbered: bool) -> float:
    """An estimate of a sheet's least width, in ems."""
    widths = {
        place: NUMBERED_BOX if is_numbered else text_width(box.question) / 100 + BOX_PADDING
        for place, box in boxes.items()
    }
    signs = {
        (place, to): LEAST_SIGN
        if size.form == "lettered"
        else text_width(text) / 100 + SIGN_PADDING
        for place, box in boxes.items()
        for to, text in box.answers.items()
    }
    return Spacing(size.width, widths, signs, network.exits).least_width
