from ..carver cimport Carver
from ..frontier cimport Frontier
from ..primitives cimport *
from ..rooms cimport Rooms
from ..steering cimport Steering
from ..tunnels cimport dig, spell_tunnels, tunnel_ways


cdef class Textured(Carver):
    cdef object arrays
    cdef Steering steering
    cdef Frontier frontier
    cdef Rooms rooms
    cdef Counts stack, room_of
    cdef bint hunts_at_random, backtracks
    cdef Int chance, max_walk, weave, allowance, here, ways, depth, room, wall, walls_left

    cdef void start(self, Word seed) noexcept nogil
    cdef void carve(self, Int steps) noexcept nogil
    cdef inline bint tunnel(self) noexcept nogil
    cdef inline bint walk(self) noexcept nogil
    cdef inline void hunt(self) noexcept nogil
    cdef inline void backtrack(self) noexcept nogil
    cdef inline Int biased(self, Int ways) noexcept nogil
    cdef inline void go_on(self) noexcept nogil
    cdef inline void arrive(self, Int cell) noexcept nogil
    cdef inline void stand(self, Int cell) noexcept nogil
    cdef void enter_room(self, Int room) noexcept nogil
    cdef void clear_room(self) noexcept nogil
    cdef inline Int in_room(self, Int room, Int place) noexcept nogil
    cdef void unload(self, Bytes out, Int at) noexcept nogil
