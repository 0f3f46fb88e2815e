"""The few operations that Python and C spell differently; primitives.pxd has the C side."""

from typing import Any, NamedTuple, TypeAlias

Int: TypeAlias = int  # int64
Word: TypeAlias = int  # uint64
Bytes: TypeAlias = memoryview  # uint8*
Counts: TypeAlias = memoryview  # uint32*
Ints: TypeAlias = memoryview  # int64*
Words: TypeAlias = memoryview  # uint64*
Labels: TypeAlias = memoryview  # numbers of one, two or four bytes

# A cell is one byte: six bits of passages and two flags. Where there is no cell, the byte is 0.
PASSAGES = 0x3F
VISITED = 0x40
UNVISITED = 0x80
FRONTIER = 0x81  # unvisited, and so with a passage bit to spare
# While squares are carved, a tunnel's mouths are marked as open toward the cell that it goes under.
CROSSING = 0x10  # that cell's flag; `spell_tunnels` turns all this into the bits that users see

_WORD = 2**64 - 1


class Links(NamedTuple):
    """A `Lattice`'s tables as pointers."""

    kinds: Bytes
    kind_mask: Int
    slot_mask: Int
    degree: Int
    table: Ints
    choices: Bytes
    is_graph: bool
    first: Ints
    beyond: Counts
    twin: Counts


def as_bytes(array: Any) -> memoryview:
    """Point at a contiguous array's items. The caller keeps the array alive."""
    return memoryview(array.reshape(-1))


as_counts = as_ints = as_words = as_labels = as_bytes


def label_of(labels: Labels, slot: Int) -> Int:
    return labels[slot]


def set_label(labels: Labels, slot: Int, label: Int) -> None:
    labels[slot] = label


def root_of(parent: Counts, member: Int) -> Int:
    """Find the member that stands for all those joined to this one (union-find)."""
    while parent[member] != member:
        parent[member] = parent[parent[member]]
        member = parent[member]
    return member


def unite(parent: Counts, one: Int, other: Int) -> bool:
    """Join two members under the earlier root, and tell whether they were apart."""
    one, other = root_of(parent, one), root_of(parent, other)
    parent[max(one, other)] = min(one, other)
    return one != other


def fetch_byte(items: Bytes, index: Int) -> None:
    """Have the processor start to load an item that will soon be read. Python cannot."""


fetch_count = fetch_byte


def find(items: Bytes, value: Int, start: Int, end: Int) -> Int:
    """The first index from `start` that holds this value, or `end`."""
    while start < end and items[start] != value:
        start += 1
    return start


def lowest_bit(bits: Int) -> Int:
    """The index of the lowest set bit of a number of at most 32 bits, which is not 0."""
    return (bits & -bits).bit_length() - 1


def check_signals() -> None:
    """Let Ctrl-C into a compiled loop. The interpreter needs no help."""


def next_state(state: Word) -> Word:
    """Move the SplitMix64 stream on by one draw."""
    return (state + 0x9E3779B97F4A7C15) & _WORD


def draw(state: Word) -> Word:
    """The 64 bits that SplitMix64 gives in this state."""
    state = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & _WORD
    state = ((state ^ (state >> 27)) * 0x94D049BB133111EB) & _WORD
    return state ^ (state >> 31)


def pick(state: Word, n: Word) -> Int:
    """This state's draw as a number below `n`."""
    return ((draw(state) >> 32) * n) >> 32


def happens(state: Word, chance: Int) -> bool:
    """Whether this state's draw falls within a chance out of 2**32."""
    return draw(state) >> 32 < chance


def links_of(lattice: Any) -> Links:
    kinds = as_bytes(lattice.kinds), lattice.kind_mask, lattice.slot_mask
    rows = *kinds, lattice.degree, as_ints(lattice.table), as_bytes(lattice.choices)
    graph = as_ints(lattice.first), as_counts(lattice.beyond), as_counts(lattice.twin)
    return Links(*rows, lattice.is_graph, *graph)


# These four go through a cell's passages on any grid. On a lattice, `ways` has a bit for each that
# is left. On a graph, it is one more than the number of the next open side. 0 means no more.


def first_way(links: Links, passages: Bytes, cell: Int) -> Int:
    return next_way(links, passages, cell, links.first[cell]) if links.is_graph else passages[cell]


def next_way(links: Links, passages: Bytes, cell: Int, ways: Int) -> Int:
    if not links.is_graph:
        return ways & (ways - 1)
    end = links.first[cell + 1]
    side = find(passages, 1, ways, end)
    return side + 1 if side < end else 0


def way_to(links: Links, cell: Int, ways: Int) -> Int:
    """The slot that the first of these ways leads to."""
    if links.is_graph:
        return links.beyond[ways - 1]
    return across(links, cell, sides_of(links, cell) + lowest_bit(ways))


def way_from(links: Links, cell: Int, ways: Int) -> Int:
    """The way that leads back from there."""
    if links.is_graph:
        return links.twin[ways - 1] + 1
    return 1 << way_back(links, sides_of(links, cell) + lowest_bit(ways))


def sides_of(links: Links, cell: Int) -> Int:
    """The number of the cell's first side. Add a direction to get any other."""
    return (links.kinds[cell & links.kind_mask] + (cell & links.slot_mask)) * 8


def across(links: Links, cell: Int, side: Int) -> Int:
    """The slot across one of a cell's sides."""
    return (cell * links.table[4 * side] + links.table[4 * side + 1]) >> 1


def side_count(links: Links, sides: Int) -> Int:
    """How many directions, from the first, take in all of this kind of cell's sides."""
    return links.table[4 * sides + 3]


def beside(links: Links, cell: Int, direction: Int) -> Int:
    """A quicker `across` for a uniform lattice, where `kind_mask` is 0."""
    return cell + links.table[4 * direction + 3]


def shifted(links: Links, cell: Int, side: Int) -> Int:
    """The cell across a side of a cell's model, on a `Pattern`."""
    return cell + links.beyond[side]


def way_back(links: Links, side: Int) -> Int:
    """The direction that leads back from the other side."""
    return links.table[4 * side + 2]


def flagged(links: Links, cells: Bytes, cell: Int, flag: Int) -> Int:
    """The directions, as bits, of the neighbours that have this flag."""
    sides, found = sides_of(links, cell), 0
    for direction in range(links.degree):
        found |= (cells[across(links, cell, sides + direction)] & flag) << direction
    return found // flag


def flagged_at(cells: Bytes, cell: Int, offsets: Ints, sides: Int, flag: Int) -> Int:
    """A quicker `flagged`, given `Lattice.kind_offsets` and the cell's `sides_of`."""
    found = 0
    for direction in range(6):
        found |= (cells[cell + offsets[sides + direction]] & flag) << direction
    return found // flag


def flagged_in_square(cells: Bytes, cell: Int, down: Int, right: Int, flag: Int) -> Int:
    """A quicker `flagged` for a uniform lattice, given the steps between its slots."""
    north, east, south, west = (cells[cell + step] & flag for step in (-down, right, down, -right))
    return (north | east << 1 | south << 2 | west << 3) // flag


def choice(state: Word, ways: Int) -> Int:
    """Where `Lattice.choices` has the `pick` among the directions whose bits are set in `ways`.

    Every count up to six divides 60, so the sixtieth in which the draw falls settles the pick.
    That is known before `ways` is, and leaves one table lookup between a step and the next.
    """
    return 64 * pick(state, 60) + ways


def choose(links: Links, state: Word, ways: Int) -> Int:
    """Pick one of the directions whose bits are set in `ways`, by this state's draw."""
    return links.choices[choice(state, ways)]
