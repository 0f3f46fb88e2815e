"""The characters of our own text, which its writer and its reader share."""

POSTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the walls that meet there: N=1, E=2, S=4, W=8
ASCII_POSTS = " ++++|++++-+++++"
NO_CELL, SHUT_CELL = "·.", "○o"  # each in Unicode and in ASCII
SEAM_MARKS = "↑→↓←", "^>v<"  # by direction, in Unicode and in ASCII
