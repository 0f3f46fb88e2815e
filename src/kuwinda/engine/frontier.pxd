cimport cython

from .primitives cimport *

cdef enum:
    BLOCK = 512


@cython.final
cdef class Frontier:
    cdef object arrays
    cdef Links links
    cdef Bytes cells, touched
    cdef Counts tallies, halves_of_first
    cdef Ints level_starts, around
    cdef Int slots, levels, earliest, size

    cdef Int visit(self, Int cell) noexcept nogil
    cdef inline Int mark_around(self, Int cell, Int degree, bint uniform, bint counted) noexcept nogil
    cdef Int visit_on_graph(self, Int cell, Counts ways) noexcept nogil
    cdef Int visit_on_pattern(self, Int cell, Int model, Counts ways) noexcept nogil
    cdef inline void tally(self, Int cell, Int change) noexcept nogil
    cdef Int first(self) noexcept nogil
    cdef Int nth(self, Int n) noexcept nogil
