from ..frontier cimport Frontier
from ..primitives cimport *
from ..ruler cimport Ruler
from .carver cimport GraphCarver

cdef enum:
    HUB = 64


cdef class HuntAndKill(GraphCarver):
    cdef object arrays
    cdef Frontier frontier
    cdef Ruler ruler
    cdef Counts stack, untried, left
    cdef bint hunts_at_random, backtracks
    cdef Int chance, max_walk, straightness, allowance, way_count, depth, behind

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
    cdef inline void walk(self) noexcept nogil
    cdef void steer(self) noexcept nogil
    cdef inline void hunt(self, Int cell) noexcept nogil
    cdef inline void enter(self, Int side) noexcept nogil
    cdef inline Int visit(self, Int cell) noexcept nogil
    cdef void backtrack(self) noexcept nogil
