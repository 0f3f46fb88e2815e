cimport cython

from .primitives cimport *

cdef enum:
    FAR = 0x7FFFFFFF


@cython.final
cdef class Search:
    cdef readonly object distances
    cdef object arrays
    cdef Links links
    cdef Bytes passages
    cdef Counts distance, queue
    cdef Int size, at

    cdef Int spread(self, Int origin, Int barrier, bint stop) except -1 nogil
    cdef Int farthest(self, Ints cells, Int count) noexcept nogil
    cdef Int trace(self, Int cell, Counts path, Int at) noexcept nogil
    cdef inline Int spread_on(
        self, Int origin, Int barrier, bint stop, bint is_graph
    ) except -1 nogil
