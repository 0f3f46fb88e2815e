cimport cython

from .primitives cimport *

cdef enum:
    USED = 255


@cython.final
cdef class Polylines:
    cdef readonly object corners, starts
    cdef Counts corner_at, first_end, next_end, out
    cdef Bytes heading, degree
    cdef Int written
    cdef bint merge

    cdef inline Int next_wall(self, Int corner, Int heading) noexcept nogil
    cdef void follow(self, Int corner) noexcept nogil
