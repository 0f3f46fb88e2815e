# The C side of primitives.py, which documents each name. Everything here is inlined.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr

ctypedef int64_t Int
ctypedef uint64_t Word
ctypedef uint8_t* Bytes
ctypedef uint32_t* Counts
ctypedef int64_t* Ints
ctypedef uint64_t* Words

cdef enum:
    PASSAGES = 0x3F
    VISITED = 0x40
    UNVISITED = 0x80
    FRONTIER = 0x81
    CROSSING = 0x10

cdef struct Labels:
    Bytes items
    Int width

cdef struct Links:
    Bytes kinds
    Int kind_mask
    Int slot_mask
    Int degree
    Ints table
    Bytes choices
    bint is_graph
    Ints first
    Counts beyond
    Counts twin

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int lowest_bit(unsigned long bits) {
        unsigned long index;
        _BitScanForward(&index, bits);
        return (int)index;
    }
    #define prefetch(address) ((void)0)
    #else
    #define prefetch __builtin_prefetch
    #define lowest_bit __builtin_ctz
    #endif
    """
    int lowest_bit(uint32_t bits) noexcept nogil
    void prefetch(void* address) noexcept nogil


cdef inline void* address(object array, Int itemsize) except? NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* first = view.buf
    cdef Int found = view.itemsize
    PyBuffer_Release(&view)
    if found != itemsize:
        raise TypeError("the engine was given an array of the wrong type")
    return first

cdef inline Bytes as_bytes(object array) except? NULL:
    return <Bytes>address(array, 1)

cdef inline Counts as_counts(object array) except? NULL:
    return <Counts>address(array, 4)

cdef inline Ints as_ints(object array) except? NULL:
    return <Ints>address(array, 8)

cdef inline Words as_words(object array) except? NULL:
    return <Words>address(array, 8)

cdef inline Labels as_labels(object array) except *:
    return Labels(<Bytes>address(array, array.itemsize), array.itemsize)

cdef inline Int label_of(Labels labels, Int slot) noexcept nogil:
    if labels.width == 1:
        return labels.items[slot]
    return (<uint16_t*>labels.items)[slot] if labels.width == 2 else (<Counts>labels.items)[slot]

cdef inline void set_label(Labels labels, Int slot, Int label) noexcept nogil:
    if labels.width == 1:
        labels.items[slot] = label
    elif labels.width == 2:
        (<uint16_t*>labels.items)[slot] = label
    else:
        (<Counts>labels.items)[slot] = label

cdef inline Int root_of(Counts parent, Int member) noexcept nogil:
    while parent[member] != member:
        parent[member] = parent[parent[member]]
        member = parent[member]
    return member

cdef inline bint unite(Counts parent, Int one, Int other) noexcept nogil:
    one, other = root_of(parent, one), root_of(parent, other)
    parent[max(one, other)] = min(one, other)
    return one != other

cdef inline void fetch_byte(Bytes items, Int index) noexcept nogil:
    prefetch(items + index)

cdef inline void fetch_count(Counts items, Int index) noexcept nogil:
    prefetch(items + index)

cdef inline Int find(Bytes items, Int value, Int start, Int end) noexcept nogil:
    cdef Bytes found = <Bytes>memchr(items + start, value, end - start)
    return found - items if found else end

cdef inline int check_signals() except -1 with gil:
    return PyErr_CheckSignals()

cdef inline Word next_state(Word state) noexcept nogil:
    return state + 0x9E3779B97F4A7C15ULL

cdef inline Word draw(Word state) noexcept nogil:
    state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9ULL
    state = (state ^ (state >> 27)) * 0x94D049BB133111EBULL
    return state ^ (state >> 31)

cdef inline Int pick(Word state, Word n) noexcept nogil:
    return ((draw(state) >> 32) * n) >> 32

cdef inline bint happens(Word state, Int chance) noexcept nogil:
    return <Int>(draw(state) >> 32) < chance

cdef inline Links links_of(object lattice) except *:
    return Links(
        as_bytes(lattice.kinds), lattice.kind_mask, lattice.slot_mask, lattice.degree,
        as_ints(lattice.table), as_bytes(lattice.choices), lattice.is_graph,
        as_ints(lattice.first), as_counts(lattice.beyond), as_counts(lattice.twin),
    )

cdef inline Int sides_of(Links links, Int cell) noexcept nogil:
    return (links.kinds[cell & links.kind_mask] + (cell & links.slot_mask)) * 8

cdef inline Int across(Links links, Int cell, Int side) noexcept nogil:
    return (cell * links.table[4 * side] + links.table[4 * side + 1]) >> 1

cdef inline Int side_count(Links links, Int sides) noexcept nogil:
    return links.table[4 * sides + 3]

cdef inline Int beside(Links links, Int cell, Int direction) noexcept nogil:
    return cell + links.table[4 * direction + 3]

cdef inline Int shifted(Links links, Int cell, Int side) noexcept nogil:
    return cell + <int32_t>links.beyond[side]

cdef inline Int way_back(Links links, Int side) noexcept nogil:
    return links.table[4 * side + 2]

cdef inline Int flagged(Links links, Bytes cells, Int cell, Int flag) noexcept nogil:
    cdef Int direction, sides = sides_of(links, cell)
    cdef Word found = 0
    for direction in range(links.degree):
        found |= (cells[across(links, cell, sides + direction)] & flag) << direction
    return found >> lowest_bit(flag)

cdef inline Int flagged_at(Bytes cells, Int cell, Ints offsets, Int sides, Int flag) noexcept nogil:
    cdef Int direction
    cdef Word found = 0
    for direction in range(6):
        found |= (cells[cell + offsets[sides + direction]] & flag) << direction
    return found >> lowest_bit(flag)

cdef inline Int flagged_in_square(
    Bytes cells, Int cell, Int down, Int right, Int flag
) noexcept nogil:
    cdef Word found = ((cells[cell - down] & flag) | (cells[cell + right] & flag) << 1) + 4 * (
        (cells[cell + down] & flag) | (cells[cell - right] & flag) << 1
    )
    return found >> lowest_bit(flag)

cdef inline Int choice(Word state, Int ways) noexcept nogil:
    return 64 * pick(state, 60) + ways

cdef inline Int choose(Links links, Word state, Int ways) noexcept nogil:
    return links.choices[choice(state, ways)]

cdef inline Int next_way(Links links, Bytes passages, Int cell, Int ways) noexcept nogil:
    if not links.is_graph:
        return ways & (ways - 1)
    while ways < links.first[cell + 1]:
        ways += 1
        if passages[ways - 1]:
            return ways
    return 0

cdef inline Int first_way(Links links, Bytes passages, Int cell) noexcept nogil:
    return next_way(links, passages, cell, links.first[cell]) if links.is_graph else passages[cell]

cdef inline Int way_to(Links links, Int cell, Int ways) noexcept nogil:
    if links.is_graph:
        return links.beyond[ways - 1]
    return across(links, cell, sides_of(links, cell) + lowest_bit(ways))

cdef inline Int way_from(Links links, Int cell, Int ways) noexcept nogil:
    if links.is_graph:
        return links.twin[ways - 1] + 1
    return 1 << way_back(links, sides_of(links, cell) + lowest_bit(ways))
