"""Activities: things to read, count or avoid, which are put in the cells of a finished maze.

Each row of `ACTIVITIES` has a module of its name here, whose `lay(placer, value)` makes the
`Activity`. Its items are frozen. They follow from the passages, the ends and the options alone, by
the draws that docs/algorithm.md describes.
"""
