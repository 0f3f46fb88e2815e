from ..primitives cimport *
from .carver cimport GraphCarver


cdef class Wilson(GraphCarver):
    cdef object array
    cdef Counts left_by
    cdef Int first
    cdef bint joining

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
    cdef inline void wander(self) noexcept nogil


cdef class Kruskal(GraphCarver):
    cdef object arrays
    cdef Counts sides, parent
    cdef Int listed

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil


cdef class Prim(GraphCarver):
    cdef object array
    cdef Counts frontier
    cdef Int listed

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
    cdef inline void visit(self, Int cell) noexcept nogil


cdef class AldousBroder(GraphCarver):
    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil


cdef class GrowingTree(GraphCarver):
    cdef object array
    cdef Counts active
    cdef Int oldest, newest

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
