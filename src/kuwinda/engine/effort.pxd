cimport cython

from .primitives cimport *
from .ruler cimport Ruler

cdef enum:
    SIGHT = 6
    DECOY = 9
    CHOICE = 2


@cython.final
cdef class EffortModel:
    cdef readonly object slots
    cdef object arrays
    cdef Ruler ruler
    cdef Links links
    cdef Bytes cells, depth
    cdef Labels back
    cdef Counts order, cost
    cdef Int bits
    cdef readonly Int length, entered, decoys, choices

    cdef Int list_outward(self, Int start) except -1 nogil
    cdef void weigh_branches(self, Int count) noexcept nogil
    cdef void follow(self, Int start, Int finish) noexcept nogil
    cdef bint prefers(self, Int one, Int other, Int goal) noexcept nogil
    cdef inline Int parent(self, Int cell) noexcept nogil
    cdef inline Int first_onward(self, Int cell) noexcept nogil
    cdef inline Int next_onward(self, Int cell, Int ways) noexcept nogil
