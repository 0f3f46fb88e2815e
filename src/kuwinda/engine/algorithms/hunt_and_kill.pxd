from ..carver cimport Carver
from ..frontier cimport Frontier
from ..primitives cimport *

cdef enum:
    RECTANGLE, WHOLE_GRID, MARKED
    SCALES = 7


cdef class HuntAndKill(Carver):
    cdef object arrays
    cdef Bytes stack
    cdef Ints offsets, nearest
    cdef Frontier frontier
    cdef bint hunts_at_random, backtracks
    cdef Int scan, chance, max_walk, allowance, ways, cursor, depth

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
    cdef inline Int walk(self, Int steps, Int scan) noexcept nogil
    cdef inline void hunt(self) noexcept nogil
    cdef inline void backtrack(self) noexcept nogil
    cdef inline void arrive(self, Int cell) noexcept nogil
    cdef inline Int earliest_of(self, Int cell, Int ways) noexcept nogil
    cdef inline Int around(self, Int cell, Int flag) noexcept nogil
