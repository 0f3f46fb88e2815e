cimport cython

from .carver cimport Carver
from .primitives cimport *

cdef enum:
    NORTH = 1
    EAST = 2
    SOUTH = 4
    WEST = 8


@cython.final
cdef class ChunkCarver(Carver):
    cdef object arrays
    cdef Word seed
    cdef Bytes boundaries, exits, mirrored
    cdef Ints walks, stack, by_rows, by_columns, scan
    cdef bint hunts_at_random, hunts_by_columns, backtracks
    cdef Int north_doors, west_doors, chance, max_walk, straightness, grain, strength, cursor, depth

    cdef void carve_chunk(self, Int row, Int column) noexcept nogil
    cdef inline void clear(self) noexcept nogil
    cdef void draw_doors(self, Int row, Int column) noexcept nogil
    cdef inline void sample(self, Int boundary, Int wanted, Int first) noexcept nogil
    cdef inline void mark_exits(self, Int row, Int column) noexcept nogil
    cdef inline void mark_boundary(self, Int boundary, Int way_out, Int first, Int step) noexcept nogil
    cdef inline Int enter(self, Int row, Int column) noexcept nogil
    cdef inline void walk(self, Int count) noexcept nogil
    cdef inline Int step(self, Int cell, Int ways) noexcept nogil
    cdef inline Int hunt(self) noexcept nogil
    cdef inline Int first_on_frontier(self) noexcept nogil
    cdef inline Int any_on_frontier(self) noexcept nogil
    cdef inline bint on_frontier(self, Int cell) noexcept nogil
    cdef inline Int visit(self, Int cell, Int way_in) noexcept nogil
    cdef inline Int straightened(self, Int cell, Int ways) noexcept nogil
    cdef inline Int biased(self, Int ways) noexcept nogil
    cdef inline bint falls(self, Int chance) noexcept nogil
    cdef inline Int around(self, Int cell, Int flag) noexcept nogil
    cdef inline Int slot(self, Int row, Int column) noexcept nogil
    cdef void copy(
        self, Bytes out, Int height, Int width, Int top, Int left, bint up, bint back
    ) noexcept nogil
