from .primitives cimport *


cdef class Carver:
    cdef readonly object lattice, slots
    cdef Links links
    cdef Bytes cells
    cdef Int size, height, width, origin, row_step, column_step
    cdef public Word stream
    cdef object grain_slots
    cdef Bytes grain_ways
    cdef Int grain_chance
    cdef bint weaves
    cdef readonly Int count, remaining, kind, cell, source

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
    cdef Int pick(self, Int n) noexcept nogil
    cdef Int any_of(self, Int ways) noexcept nogil
    cdef Int along_grain(self, Int cell, Int ways) noexcept nogil
    cdef bint happens(self, Int chance) noexcept nogil
    cdef void begin(self, Word seed, Int cell, Int remaining) noexcept nogil
    cdef void visit_all(self) noexcept nogil
    cdef Int neighbours(self, Int cell, Int flag) noexcept nogil
    cdef Int open(self, Int cell, Int direction) noexcept nogil
    cdef Int nth_cell(self, Int n) noexcept nogil
    cdef void unload(self, Bytes out, Int at) noexcept nogil
