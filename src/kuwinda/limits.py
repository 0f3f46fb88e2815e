"""How large things may be. Past a limit, the refusal comes before any work."""

import sys
from typing import NamedTuple

from .errors import KuwindaError
from .messages import Message


class Limit(NamedTuple):
    most: int
    what: Message

    def check(self, amount: int, option: str | None = None, advice: Message | None = None) -> None:
        if amount > self.most:
            cause = Message(
                "the limit is {most:,} {what}, and this has {amount:,}",
                amount=amount,
                **self._asdict(),
            )
            raise KuwindaError(cause.advising(advice) if advice else cause, option)

    def check_so_far(self, amount: int, option: str | None = None) -> None:
        """Check a running count, which stops before its total is known."""
        if amount > self.most:
            raise KuwindaError(
                "the limit is {most:,} {what}, and this has more", option, **self._asdict()
            )


MAZE_CELLS = Limit(10**9, Message("cells in a maze"))
GRAPH_CELLS = Limit(10_000_000, Message("cells in a maze that is carved as a graph"))
VORONOI_LENGTH = Limit(100_000, Message("cells along a side of a Voronoi grid"))
GRAPH_EDGES = Limit(50_000_000, Message("edges in a graph"))
WINDOW_CELLS = Limit(10**9, Message("cells in the chunks that a window touches"))
LEVEL_CELLS = Limit(1_000_000, Message("cells in a puzzle with a `level`"))
REVEAL_CELLS = Limit(250_000, Message("cells in a maze whose solution draws a figure"))
ART_CELLS = Limit(250_000, Message("cells in a maze that fills a `picture`"))
SCENE_CELLS = Limit(2500, Message("cells in a `scene`"))
SOLVER_CELLS = Limit(1_000_000, Message("cells in a maze to search a step at a time"))
PHOTO_CELLS = Limit(400_000, Message("cells in a maze from a `photo`"))
PHOTO_BYTES = Limit(100_000_000, Message("bytes in a photo"))
PLOT_CELLS = Limit(250_000, Message("cells in a plot"))
ANIMATED_CELLS = Limit(10_000, Message("cells in an animation"))
ANIMATED_STEPS = Limit(1_000_000, Message("steps in an animation"))
TOKEN_CELLS = Limit(4_000_000, Message("cells in tokens"))
VECTOR_CELLS = Limit(4_000_000, Message("cells in a vector drawing"))
PNG_PIXELS = Limit(10**9, Message("pixels in a PNG"))
TILES = Limit(10**9, Message("tiles in a tile array"))
TEXT_CELLS = Limit(4_000_000, Message("cells in text with slanted or curved walls"))
MASK_PIXELS = Limit(120_000_000, Message("pixels in a mask picture"))
ART_PIXELS = Limit(52_000_000, Message("pixels in a picture to draw"))
WORD_PIXELS = Limit(30_000_000, Message("pixels for a word in your own font"))
MASK_LINES = Limit(1_000_000, Message("lines in a text mask"))
MASK_PADDING = Limit(16_000_000, Message("places to pad a text mask's short lines with"))
TEXT_PLACES = Limit(70_000_000, Message("characters or tiles in a maze to read"))
SYMBOLS = Limit(250, Message("different symbols in a maze to read"))
PICTURE_CELLS = Limit(2_000_000, Message("cells in a picture of lines"))
SCAN_PIXELS = Limit(65_000_000, Message("pixels in a picture of a maze"))
VECTOR_BYTES = Limit(100_000_000, Message("bytes in an SVG or a PDF"))
ICON_BYTES = Limit(10_000_000, Message("bytes in an icon"))
ICON_PIXELS = Limit(1_100_000, Message("pixels in an icon in a browser"))
TILESET_BYTES = Limit(10_000_000, Message("bytes in a map's tilesets"))
PLAN_BYTES = Limit(1_000_000, Message("bytes in a plan"))
PLAN_DEPTH = Limit(8, Message("levels of dots or brackets in a plan"))
KINDS = Limit(2000, Message("sizes and algorithms in a data set"))
SOLID_CELLS = Limit(40_000, Message("cells in a solid"))
CYLINDER_ROWS = Limit(200, Message("rows in a cylinder"))
MARBLE_CELLS = Limit(5000, Message("cells in a maze for a `marble`"))
OUTLINED_CELLS = Limit(250_000, Message("cells whose walls are outlined"))
ORGANIC_CELLS = Limit(20_000, Message("cells in the organic style"))
ANSWER_LENGTH = Limit(2_000_000, Message("characters or moves in an answer"))
ACTIVITY_CELLS = Limit(100_000, Message("cells in a maze with an activity"))
RULE_POSITIONS = Limit(2_000_000, Message("pairs of a cell and a state to search under a rule"))
LONGEST_ITEM = 30  # characters in a text that goes in a cell or on a sign
QUIZ_ROWS = Limit(1000, Message("questions in a quiz"))
SPELLING_WORDS = Limit(1000, Message("words to spell"))
PUZZLES = Limit(100_000, Message("puzzles in a book"))
BOOK_CELLS = Limit(200_000_000, Message("cells in a book"))
PUPILS = Limit(2000, Message("pupils in a class list"))
TABLE_BYTES = Limit(2_000_000, Message("bytes in a table"))
TABLE_ROWS = Limit(10_000, Message("rows in a table"))
TABLE_COLUMNS = Limit(400, Message("columns in a table"))
WORKBOOK_CELLS = Limit(400_000, Message("rows, cells and values in a workbook"))
WORKBOOK_ENTRIES = Limit(60_000, Message("styles, texts and other entries in a workbook"))
WORKBOOK_BYTES = Limit(20_000_000, Message("bytes in an unpacked workbook"))
WEB_CELLS = (
    Limit(100_000, Message("cells when a browser does the work"))  # it has no compiled engine
    if sys.platform == "emscripten"
    else Limit(250_000, Message("cells in a web request"))
)
UPLOAD_BYTES = Limit(30_000_000, Message("bytes in an upload"))
WEB_PIXELS = Limit(120_000_000, Message("pixels in a web request"))
WEB_TILES = Limit(25_000_000, Message("tiles in a web request"))
