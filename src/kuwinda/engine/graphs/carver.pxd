from ..carver cimport Carver
from ..primitives cimport *

cdef enum:
    HEAVIEST = 200


cdef class GraphCarver(Carver):
    cdef readonly object is_open
    cdef object weights, scratch
    cdef Bytes opened, weight
    cdef Counts ways
    cdef bint is_weighted
    cdef readonly Int side

    cdef Int list_ways(self, Int cell, Int flag) noexcept nogil
    cdef Int any_way(self, Int count) noexcept nogil
    cdef bint accepts(self, Int side) noexcept nogil
    cdef void join(self, Int side) noexcept nogil
