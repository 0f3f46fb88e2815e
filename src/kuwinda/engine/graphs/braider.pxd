from ..primitives cimport *
from .carver cimport GraphCarver


cdef class Braider(GraphCarver):
    cdef object arrays
    cdef Counts passage_count, dead_ends
    cdef Int listed

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
    cdef inline Int list_walls(self, Int cell) noexcept nogil
