cimport cython

from .primitives cimport *


@cython.final
cdef class Delaunay:
    cdef object arrays
    cdef readonly object tails, twins
    cdef Ints x, y, tail, twin, waiting
    cdef Int edges

    cdef Int locate(self, Int point) noexcept nogil
    cdef void insert(self, Int point, Int first) noexcept nogil
    cdef Int flip(self, Int edge, Int twin) noexcept nogil
    cdef void lay(self, Int first, Int tail, Int head, Int apex, Int twin) noexcept nogil
    cdef void pair(self, Int edge, Int twin) noexcept nogil
    cdef Int turn(self, Int a, Int b, Int c) noexcept nogil
    cdef bint encircles(self, Int first, Int point) noexcept nogil


cdef Int after(Int edge) noexcept nogil
cdef bint is_dot_positive(Int a, Int b, Int c, Int x, Int y, Int z) noexcept nogil
