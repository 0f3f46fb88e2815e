from ..carver cimport Carver
from ..primitives cimport *

cdef enum:
    ROUNDS = 3
    BLOCK = 1024
    AHEAD = 12


cdef class Kruskal(Carver):
    cdef object arrays
    cdef Counts parent
    cdef Words keys
    cdef Ints walls, others
    cdef Int shift, bits, numbers, counter, listed, taken

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
    cdef inline Int join(self, Int steps, bint uniform) noexcept nogil
    cdef inline void fetch(self, Int place, Int shift) noexcept nogil
    cdef inline Int region(self, Counts parent, Int cell) noexcept nogil
    cdef inline void list_more(self, bint uniform) noexcept nogil
    cdef inline void scramble(self, Int count) noexcept nogil
