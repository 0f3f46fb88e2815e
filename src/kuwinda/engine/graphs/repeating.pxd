from ..carver cimport Carver
from ..frontier cimport Frontier
from ..primitives cimport *


cdef class Repeating(Carver):
    cdef object arrays
    cdef Frontier frontier
    cdef Counts models, opened, ways
    cdef Int way_count

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
    cdef inline void hunt(self, Int cell) noexcept nogil
    cdef inline Int join(self, Int cell, Int count) noexcept nogil
    cdef inline void visit(self, Int cell) noexcept nogil
