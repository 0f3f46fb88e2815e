from ..carver cimport Carver
from ..primitives cimport *


cdef class GrowingTree(Carver):
    cdef object array
    cdef Counts active
    cdef Int oldest, newest

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
