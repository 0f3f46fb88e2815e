import networkx
import numpy as np
import pytest
import textbook
from hypothesis import given
from hypothesis import strategies as st

from kuwinda import KuwindaError, generate
from kuwinda.grids import GRIDS
from kuwinda.masks.islands import label


def test_islands_are_joined_dropped_or_counted():
    mask = np.array([[1, 1, 0, 0, 0, 1], [1, 1, 0, 0, 0, 1], [0, 0, 1, 0, 0, 0]], bool)
    with pytest.raises(KuwindaError, match="in 3 pieces"):  # a corner does not join
        generate(mask=mask, islands="refuse")
    largest = generate(mask=mask, islands="largest").mask
    assert np.argwhere(largest).tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    joined = generate(mask=mask)
    assert joined.mask[mask].all()
    assert networkx.is_tree(joined.to_networkx())


@given(
    st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14)), min_size=2, max_size=6, unique=True)
)
def test_bridges_are_no_longer_than_a_minimum_spanning_tree(dots):
    mask, graph = np.zeros((15, 15), bool), networkx.complete_graph(dots)
    mask[tuple(np.transpose(dots))] = True
    for one, other in graph.edges:
        graph[one][other]["weight"] = abs(np.subtract(one, other)).sum() - 1
    shortest = networkx.minimum_spanning_tree(graph).size("weight")
    assert generate(mask=mask).mask.sum() - len(dots) <= shortest


@pytest.mark.parametrize("name", [name for name, grid in GRIDS.items() if grid.in_rows])
@given(st.integers(2, 9), st.floats(0.2, 0.9), st.integers(0, 999))
def test_islands_are_those_that_networkx_finds(name, size, density, seed):
    grid = GRIDS[name](size, size)
    mask = grid.cells() & (np.random.default_rng(seed).random(grid.shape) < density)
    graph = networkx.empty_graph(map(tuple, np.argwhere(mask).tolist()))
    for cell in graph:
        graph.add_edges_from((cell, near) for near in textbook.around(name, *cell) if near in graph)
    pieces = sorted(networkx.connected_components(graph), key=min)
    expected = np.zeros(grid.shape, int)
    for number, piece in enumerate(pieces, 1):
        expected[tuple(np.transpose(list(piece)))] = number
    labels, sizes = label(grid, mask)
    assert labels.tolist() == expected.tolist()
    assert sizes.tolist() == list(map(len, pieces))


@pytest.mark.parametrize("count", [255, 256, 65_535, 65_536])
def test_as_many_islands_as_just_fill_or_overflow_a_label_are_all_joined(count):
    mask = np.zeros((1, 2 * count - 1), bool)
    mask[0, ::2] = True
    assert generate(mask=mask).mask.all()
