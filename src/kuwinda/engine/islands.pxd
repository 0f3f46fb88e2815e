cimport cython

from .primitives cimport *


@cython.final
cdef class Islands:
    cdef readonly object sizes
    cdef readonly object lattice
    cdef object arrays
    cdef Links links
    cdef Ints bounds
    cdef Counts island
    cdef Int runs

    cdef int merge_runs(self, Bytes cells) except -1 nogil
    cdef inline Int run_at(self, Int cell, Int near) noexcept nogil
    cdef Int number(self, Ints size) noexcept nogil
