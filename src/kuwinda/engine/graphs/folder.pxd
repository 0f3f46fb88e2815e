from ..primitives cimport *
from .carver cimport GraphCarver


cdef class Folder(GraphCarver):
    cdef object arrays
    cdef Counts switches, parent

    cdef bint find_switch(self, Int number) noexcept nogil
    cdef inline bint is_free(self, Int side) noexcept nogil
    cdef Int any_side(self, Int cell, Int is_open) noexcept nogil
    cdef void flip(self, Int switch) noexcept nogil
    cdef void label_pieces(self) noexcept nogil
    cdef void splice(self, Int switch) noexcept nogil
