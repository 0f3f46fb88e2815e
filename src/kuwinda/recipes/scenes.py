"""The names of the scenes, and the size of maze that suits each level on a page.

A seed must keep its page, so no number here may change.
"""

from pathlib import Path

DATA = Path(__file__).parents[1] / "drawing" / "scenes" / "data"
SCENES = tuple(sorted(path.stem for path in DATA.glob("*.toml")))

USUAL_LEVEL = 2
PITCHES = {1: 54, 2: 40, 3: 31, 4: 24}  # points from one path to the next
A4_ROOM = 523, 770  # points, within the usual margins
SKY = 22  # the percentage of a page's height that is above the maze
LEAST_SIZE = 5, 6


def scene_size(level: int | None, room: tuple[float, float] = A4_ROOM) -> tuple[int, int]:
    """The columns and rows of hexagons for a scene that is so many points across and down."""
    pitch, (across, down) = PITCHES[level or USUAL_LEVEL], map(int, room)
    columns = (across - 20 - pitch // 2) // pitch
    rows = (down * (100 - SKY) - 2000 - 29 * pitch) // (87 * pitch)
    return max(columns, LEAST_SIZE[0]), max(rows, LEAST_SIZE[1])
