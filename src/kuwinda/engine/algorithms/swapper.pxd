cimport cython

from ..carver cimport Carver
from ..primitives cimport *
from ..ruler cimport Ruler
from ..tunnels cimport dig, tunnel_ways

cdef enum:
    SIGHT = 7
    LONG_FORK = 2
    STUB = 3
    STRETCH = 8
    ZONES = 16
    WHOLE = 10000
    PROPOSALS = 60


cdef Int magnitude(Int number) noexcept nogil


@cython.final
cdef class Swapper:
    cdef object arrays, paths
    cdef Carver carver
    cdef Links links
    cdef Bytes cells, rim, zone
    cdef Counts places, quota, tally, neighbour, order, parent, depth, explored, fork, onward
    cdef Int usual_span
    cdef Ruler ruler
    cdef bint avoids_stubs
    cdef Counts path, anchor, inward, distance
    cdef Int aim_length, aim_rim, aim_decoys, aim_deepest, decoy_depth, weave
    cdef Int start, finish, length, scored_length, opened, opened_way, closed, closed_way
    cdef Int best, decoys, deepest, astray, more_forks, more_long_forks, more_rim

    cdef void carve(self) noexcept nogil
    cdef Int tightest(self, Int cell, Int ways) noexcept nogil
    cdef void list_neighbours(self) noexcept nogil
    cdef bint propose(self) noexcept nogil
    cdef bint reroute(self, Int cell, Int other) noexcept nogil
    cdef bint regraft(self, Int cell, Int other) noexcept nogil
    cdef bint plan_closing(self, Int cell, Int other) noexcept nogil
    cdef void swap(self) noexcept nogil
    cdef void toggle(self, Int cell, Int direction) noexcept nogil
    cdef void survey(self) noexcept nogil
    cdef Int score(self) noexcept nogil
    cdef void count_wrong_turns(self, Int cell) noexcept nogil
    cdef void glimpse(self, Int cell, Counts following, Int weight) noexcept nogil
    cdef void keep(self, Int score) noexcept nogil
    cdef inline Int span(self, Int cell) noexcept nogil
    cdef Int mean_span(self) noexcept nogil
    cdef Int exits(self, Int cell) noexcept nogil
    cdef inline bint is_crossing(self, Int cell) noexcept nogil
    cdef inline Int beyond(self, Int cell, Int direction) noexcept nogil
