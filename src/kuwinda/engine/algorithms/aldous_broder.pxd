from ..carver cimport Carver
from ..primitives cimport *


cdef class AldousBroder(Carver):
    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
