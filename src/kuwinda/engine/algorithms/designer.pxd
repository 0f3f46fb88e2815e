cimport cython

from ..carver cimport Carver
from ..primitives cimport *
from ..ruler cimport Ruler
from ..effort cimport EffortModel
from ..tunnels cimport dig, tunnel_ways
from .districts cimport Districts

cdef enum:
    START = 0
    SOLUTION = 1
    DECOY = 2
    WALK = 3
    HUNT = 4
    TUNNEL = 5
    STEER = 70
    LURE = 30


@cython.final
cdef class Designer:
    cdef readonly object steps
    cdef object arrays
    cdef Carver carver
    cdef Districts districts
    cdef Ruler ruler
    cdef EffortModel effort
    cdef Links links
    cdef Bytes cells, rim, heading, best
    cdef Counts order, source, kind, stack, stretches
    cdef Int carved, length, start, finish, temptation, thrift, weave

    cdef void lay_solution(self) noexcept nogil
    cdef Int solution_ways(self, Int cell, Int mark, Int district) noexcept nogil
    cdef void lay_decoys(self, Int count) noexcept nogil
    cdef bint lay_decoy(self, Int first, Int last, Int wanted, Int least, Int ends) noexcept nogil
    cdef Int branches(self, Int place, bint tempting, Int ends) noexcept nogil
    cdef Int probe(self, Int cell, Int direction, Int wanted, Int goal) noexcept nogil
    cdef void fill(self) noexcept nogil
    cdef void hunt_from(self, Int place) noexcept nogil
    cdef void walk(self, Int cell, Int ways) noexcept nogil
    cdef Int unmarked(self, Int cell, Int mark) noexcept nogil
    cdef Int steered(self, Int cell, Int ways, Int goal, Int percent) noexcept nogil
    cdef Int tightest(self, Int cell, Int ways, Int mark) noexcept nogil
    cdef Int tunnel_on(self, Int cell) noexcept nogil
    cdef void shuffle_crossings(self) noexcept nogil
    cdef inline Int note(self, Int cell, Int source, Int kind) noexcept nogil
    cdef Int carve(self, Int cell, Int direction, Int kind) noexcept nogil
    cdef inline Int beyond(self, Int cell, Int direction) noexcept nogil
