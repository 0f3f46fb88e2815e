"""The tables of options. Python's checks, the command's flags and the page's controls read them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..grids import GRIDS, WRAPS
from ..grids.floors import MOST_FLOORS
from ..grids.symmetry import SYMMETRIES
from ..languages import LANGUAGES
from ..masks.shapes import GEOMETRIC, SHAPES, is_built_in
from ..messages import Message
from . import maze_needs as need
from .activity_values import ItemIcon
from .algorithms import ALGORITHMS, HUNT_AND_KILL
from .colors import Color
from .lengths import Length, PageMargin, PageSize, RealLength
from .logic import LOGICS
from .maze_needs import FIGURES, MASKS, SHAPE_OPTIONS
from .needs import Need
from .own import CellPair, ChoiceOrFunction, GridOrGraph
from .photos import PhotoFile
from .picture_values import FIGURE_NAMES, Artwork, FigureSource, Icon, MaskSource, MaskText
from .practice import PracticeValue, named_file
from .practice_sizes import MOST_QUESTIONS
from .quizzes import QuizValue
from .scenes import SCENES
from .schema import Group, Option, OptionTable, also_needing, grouped, option_table, without
from .styles import STYLES
from .themes import COLORS, THEMES
from .trails import TrailValue, is_table_file
from .values import (
    Choice,
    File,
    Fraction,
    Function,
    IntChoice,
    Integer,
    Position,
    Switch,
    Symbol,
    Text,
)

OWN_ENDS = "start", "finish"
HUNTS = "rows", "columns", "random", "backtrack"
WALKING = need.A_WALK, need.NO_DESIGN

SIZE = option_table(
    Option(
        "width",
        Integer(1, 10**9),
        "Cells across or along a cube's edge, or the rings of a polar grid.",
        needs=(need.A_SIZE, need.NO_WORKSHEET),
    ),
    Option(
        "height",
        Integer(1, 10**9),
        "Cells down.",
        needs=(need.A_SIZE, need.TWO_SIZES, need.NO_EDGE_SIZE, need.NO_WORKSHEET),
    ),
)

# All that decides a maze but its size. IDs list these in this order, so a new row goes last.
RECIPE = option_table(
    Option("seed", Integer(0, 2**64 - 1), "The same seed always gives the same maze."),
    Option(
        "grid",
        GridOrGraph(*GRIDS),
        "The shape of the cells.",
        "square",
        needs=(need.NO_BLOCKS,),
        letter="g",
    ),
    Option(
        "mask",
        MaskSource(),
        "The outline: a shape from `kuwinda list`, or a picture or text file.",
        needs=(need.AN_OUTLINE,),
        letter="m",
        shapes_cells=True,
        replaces=SHAPE_OPTIONS,
    ),
    *grouped(
        Group.SHAPE,
        Option(
            "mask_text",
            MaskText(),
            "A word to fill with the maze.",
            needs=(*need.one_shape("mask_text"), need.AN_OUTLINE),
            letter="t",
            shapes_cells=True,
            replaces=SHAPE_OPTIONS,
        ),
        Option(
            "mask_font",
            File(),
            "A TTF or OTF font for that word.",
            needs=(Need.one_of("mask_text", "reveal_text"),),
            shapes_cells=True,
        ),
        Option(
            "invert_mask",
            Switch(),
            "Swap the mask's inside and outside.",
            False,
            needs=(Need.one_of(*MASKS, *FIGURES),),
            letter="n",
            shapes_cells=True,
        ),
        Option(
            "mask_pixels",
            Switch(),
            "Use the mask's picture a pixel to a cell, uncropped.",
            False,
            needs=(
                Need.one_of("mask", "reveal"),
                Need.none_of(mask=(*SHAPES,), reveal=FIGURE_NAMES),
            ),
            shapes_cells=True,
        ),
        Option(
            "islands",
            Choice("join", "largest", "refuse", "baseline", "chain", "letters"),
            "What to do with a mask that is in pieces.",
            "join",
            needs=(Need.one_of(*MASKS), need.LETTERS),
            letter="i",
            shapes_cells=True,
        ),
    ),
    *grouped(
        Group.HUNTING,
        Option(
            "hunt",
            ChoiceOrFunction(*HUNTS, first="frontier", types="[Sequence[Any], Random], Any"),
            "Where to go on when the walk is stuck.",
            "rows",
            needs=WALKING,
            letter="h",
        ),
        Option(
            "hunt_chance",
            Fraction(),
            "The chance of a hunt after each step, stuck or not.",
            0.0,
            needs=(need.A_HUNT, *WALKING),
            letter="c",
        ),
        Option(
            "max_walk",
            Integer(1, 10**9),
            "Hunt after this many steps.",
            needs=(need.A_HUNT, *WALKING),
            letter="w",
        ),
    ),
    Option(
        "braid",
        Fraction(),
        "The share of dead ends to open into loops.",
        0.0,
        group=Group.TEXTURE,
        needs=(need.LOOPS,),
        letter="b",
    ),
    Option(
        "level",
        IntChoice(1, 2, 3, 4, 5, 6),
        "Design a puzzle with its ends, from easy to hard. 6 has no trick, and suits large mazes.",
        cost=6,
        replaces=OWN_ENDS,
    ),
    *grouped(
        Group.HIDDEN,
        Option(
            "reveal",
            FigureSource(),
            "A shape or picture for the solution to draw.",
            needs=need.one_shape("reveal"),
            shapes_cells=True,
            cost=20,
            replaces=(*SHAPE_OPTIONS, *OWN_ENDS),
        ),
        Option(
            "reveal_text",
            MaskText(),
            "A word for the solution to draw.",
            needs=need.one_shape("reveal_text"),
            shapes_cells=True,
            cost=20,
            replaces=(*SHAPE_OPTIONS, *OWN_ENDS),
        ),
    ),
    *grouped(
        Group.TEXTURE,
        Option(
            "algorithm",
            ChoiceOrFunction(
                *ALGORITHMS,
                first="graph",
                types="[Mapping[Any, Sequence[Any]], Random], Iterable[Any]",
            ),
            "How to carve.",
            HUNT_AND_KILL,
            needs=(need.NO_DESIGN, need.A_RECTANGLE),
            cost=3,
        ),
        Option(
            "bias",
            Choice("horizontal", "vertical", "rings", "spiral"),
            "The way that passages tend to run.",
            needs=(need.ANY_NEIGHBOUR, need.A_FREE_ROUTE),
            manifest_version=2,
        ),
        Option(
            "bias_strength",
            Fraction(),
            "How often the walk follows the bias.",
            0.8,
            needs=(Need.one_of("bias"),),
        ),
        Option(
            "straightness",
            Fraction(),
            "How often the walk goes on ahead when it can.",
            needs=WALKING,
            manifest_version=2,
        ),
        Option(
            "weave",
            Fraction(),
            "How readily a passage goes under another.",
            0.0,
            needs=(
                need.SQUARES_TO_CROSS,
                need.A_FLAT_SHEET,
                need.ANY_NEIGHBOUR,
                need.A_FREE_ROUTE,
                need.NO_SYMMETRY,
            ),
            manifest_version=2,
            cost=6,
        ),
        Option(
            "rooms",
            Integer(0, 10**8),
            "How many open rooms to place.",
            0,
            needs=(need.ANY_NEIGHBOUR, need.LOOPS, need.NO_SYMMETRY),
            manifest_version=2,
        ),
    ),
    Option(
        "picture",
        Artwork(),
        "A picture in colour to fill: a name from `kuwinda list`, an emoji, a PNG or an SVG.",
        needs=(*need.one_shape("picture"), need.AN_OUTLINE),
        shapes_cells=True,
        cost=20,
        replaces=SHAPE_OPTIONS,
    ),
    Option(
        "wrap",
        Choice(*WRAPS),
        "Join the left edge to the right (sides), and the top to the bottom too (both).",
        group=Group.SHAPE,
        needs=(need.MATCHING_EDGES, need.FREE_EDGES, need.NO_RIM),
        manifest_version=3,
    ),
    Option(
        "between",
        CellPair(),
        "The two cells that a level is designed round, as row,column:row,column from 0.",
        group=Group.ENDS,
        needs=(Need.one_of("level"),),
        manifest_version=4,
    ),
    Option(
        "practice",
        PracticeValue(),
        "A worksheet whose answers decide the way: times 2,5,10, add 20, bonds 10, missing add 20,"
        " spell because, friend, or a file of words or of questions.",
        group=Group.ACTIVITIES,
        cost=20,
    ),
    Option(
        "questions",
        Integer(4, MOST_QUESTIONS),
        "How many a worksheet's way asks; twelve, or all of its words, unless given.",
        group=Group.ACTIVITIES,
        needs=(Need.one_of("practice"),),
    ),
    Option(
        "scene",
        Choice(*SCENES),
        "An illustrated page for children, at a level from 1 to 4.",
        group=Group.SHAPE,
        needs=(need.A_CHILDS_LEVEL,),
        cost=20,
    ),
    Option(
        "floors",
        Integer(1, MOST_FLOORS),
        "How many floors there are, joined by stairs.",
        1,
        group=Group.SHAPE,
        needs=need.STOREYS,
        cost=6,
    ),
    Option(
        "locks",
        Integer(0, 8),  # as many as a picture has shapes of key for
        "Build a game level round this many locked doors, each with a key to go and fetch.",
        0,
        group=Group.GAMES,
        needs=(need.NO_DESIGN, need.NO_CROSSINGS, need.NO_OWN_CODE, need.NO_SYMMETRY),
        cost=20,
        replaces=(*OWN_ENDS, "ends_rule"),
    ),
    Option(
        "labyrinth",
        Switch(),
        "Make one path through every cell, with no choices, from the border to the middle.",
        False,
        group=Group.TEXTURE,
        needs=(need.A_SPIRAL,),
        manifest_version=4,
        cost=6,
        replaces=OWN_ENDS,
    ),
    Option(
        "symmetry",
        Choice(*SYMMETRIES),
        "Make the maze the same when mirrored left to right, or when turned.",
        group=Group.TEXTURE,
        needs=(
            need.EVEN_CELLS,
            need.A_RULE_TO_COPY,
        ),
        manifest_version=4,
        cost=6,
        replaces=OWN_ENDS,
    ),
    Option(
        "logic",
        Choice(*LOGICS),
        "A small maze with a rule to obey, at a level from 1 to 5.",
        group=Group.ACTIVITIES,
        needs=(need.FIVE_LEVELS,),
        cost=200,
    ),
    Option(
        "photo",
        PhotoFile(),
        "A photo for the walls to draw, on the voronoi grid unless you choose another.",
        group=Group.SHAPE,
        needs=(need.A_FLAT_PICTURE,),
        cost=200,
    ),
)
RECIPE = also_needing(
    need.NO_PHOTO,
    RECIPE,
    but=("seed", "grid", "level", "between", "photo", "practice", "questions", "scene", "logic"),
)
RECIPE = also_needing(
    need.NO_LABYRINTH,
    RECIPE,
    but=(
        *(
            "seed",
            "grid",
            "labyrinth",
            "practice",
            "questions",
            "scene",
            "picture",
            "logic",
            *MASKS,
        ),
        *("mask_font", "invert_mask", "mask_pixels", "islands", "bias_strength", "between"),
    ),
)
RECIPE = also_needing(
    need.NO_SCENE, RECIPE, but=("seed", "level", "scene", "practice", "questions")
)
RECIPE = also_needing(
    need.NO_LOGIC, RECIPE, but=("seed", "level", "logic", "practice", "questions", "scene")
)
RECIPE = also_needing(need.NO_WORKSHEET, RECIPE, but=("seed", "practice", "questions"))
# The options whose maze is built round a rule, each by a module in `puzzles`.
PUZZLES = "practice", "locks", "logic"
# What batches and environments take, whose mazes are arrays and nothing more.
ARRAY_RECIPE = without(
    RECIPE, "floors", "practice", "questions", "scene", "locks", "logic", "photo"
)

PYTHON_ONLY = option_table(
    Option(
        "hunt_when",
        Function(),
        "Your own rule for when to hunt: it is asked after each step, and True ends the walk.",
        group=Group.HUNTING,
        needs=(
            need.A_HUNT,
            *WALKING,
            need.NO_WORKSHEET,
            need.NO_SCENE,
            need.NO_LOGIC,
            need.NO_LOCKS,
            need.NO_LABYRINTH,
            need.NO_SYMMETRY,
        ),
    )
)

ENDS = option_table(
    Option("ends", Switch(), "Suggest a start and a finish.", False, needs_ends=True),
    *grouped(
        Group.ENDS,
        Option(
            "ends_rule",
            Choice("auto", "corners", "longest", "random"),
            "How to suggest the start and the finish.",
            needs_ends=True,
            replaces=OWN_ENDS,
        ),
        Option(
            "start",
            Position(4),
            "Your own start, as row,column from 0.",
            needs_ends=True,
            replaces=("ends_rule",),
        ),
        Option(
            "finish",
            Position(4),
            "Your own finish, as row,column from 0.",
            needs_ends=True,
            replaces=("ends_rule",),
        ),
    ),
)

READING = option_table(
    *grouped(
        Group.READING,
        Option(
            "walls",
            Symbol(),
            "The wall's value or character, dark or light, or each bit's side (bits:NESW for walls,"
            " open:NESW for passages); or auto to guess.",
        ),
        Option("start_at", Position(), "The start, as the file's own row,column or pixel."),
        Option("finish_at", Position(), "The finish, as the file's own row,column or pixel."),
    )
)

ONE_ACTIVITY = Message(
    "a maze has one activity, since each has its own rule for the way;"
    " only `collect` and `avoid` go together"
)


MIXED_ACTIVITIES = {"collect", "avoid"}


def _activities(*rows: Option) -> OptionTable:
    """The table of these rows. Each needs none of those before it that it cannot mix with."""
    names, table = [row.name for row in rows], {}
    for row in rows:
        mixed = MIXED_ACTIVITIES if row.name in MIXED_ACTIVITIES else {row.name}
        rivals = tuple(name for name in names if name not in mixed)
        alone = Need.none_of(*(name for name in rivals if name in table), why=ONE_ACTIVITY)
        table[row.name] = row._replace(
            group=Group.ACTIVITIES, needs=(alone,), needs_ends=True, replaces=rivals
        )
    return table


# Each has a module of its name in `activities`. A new row goes last, for the order in IDs.
ACTIVITIES = _activities(
    Option("trail", TrailValue(), "What the way reads: 1..20, 3..36 by 3, A..Z, words, or a file."),
    Option("quiz", QuizValue(), "Sums at the forks, like add 20 or times 2,5,10, or a table."),
    Option("collect", ItemIcon(), "An icon to count along the way, such as carrot."),
    Option("avoid", ItemIcon(), "An icon that blocks all ways but one, such as fox."),
    Option("keys", Integer(0, 1000), "Locked doors on the solution, each with its key.", 0),
)

# How a maze is drawn or written. A row also needs a field in `Look`, and a place in the rows of
# the formats that use it.
LOOK = option_table(
    Option("solution", Switch(), "Show the way from start to finish.", False, needs_ends=True),
    *grouped(
        Group.LOOK,
        Option(
            "style",
            Choice(*STYLES),
            "How the walls are drawn.",
            "lines",
            cost=3,
            hides_cells=True,
        ),
        Option(
            "outline",
            Choice("cells", "smooth"),
            "A shape's edge: its cells', or its own.",
            "cells",
            cost=6,
            hides_cells=True,
        ),
        Option("theme", Choice(*THEMES), "A set of colours.", replaces=COLORS),
    ),
    *grouped(
        Group.ENDS,
        Option(
            "start_icon",
            Icon(),
            "A picture at the start: a name, an emoji, a PNG or an SVG.",
            needs_ends=True,
        ),
        Option("finish_icon", Icon(), "A picture at the finish.", needs_ends=True),
        Option(
            "color_icons",
            Switch(),
            "Draw those pictures in colour.",
            False,
            needs=(Need.one_of("start_icon", "finish_icon", "collect", "avoid"),),
        ),
        Option("labels", Switch(), "Write Start and Finish.", False, needs_ends=True),
    ),
    *grouped(
        Group.LOOK,
        Option(
            "caption",
            Text(200),
            "A line such as: Help the mouse find the cheese.",
            hides_cells=True,
        ),
        Option(
            "backdrop",
            File(),
            "Your own picture, to go behind a scene's paths.",
            needs=(Need.one_of("scene"),),
        ),
        Option("language", Choice(*LANGUAGES), "For the labels and a book's words.", "en"),
        Option(
            "distances",
            Switch(),
            "Colour the cells by their distance from the start.",
            False,
            cost=6,
            hides_cells=True,
        ),
    ),
    *ACTIVITIES.values(),  # which go to the maze, and not to `Look`
    *grouped(
        Group.SIZES,
        Option("cell_size", Length(), "Pixels, or like 5mm; unless given, 20 or a full page.", 20),
        Option("wall_width", Length(), "A tenth of a cell unless given, or more for rounded."),
        Option("margin", Length(zero=True), "Space around the maze; one cell unless given."),
        Option("dpi", Integer(10, 9600), "A PNG's pixels to the inch.", 96),
        Option("wall_color", Color(), "A name or hex code; black unless given.", (0, 0, 0)),
        Option("solution_color", Color(), "For the solution and the ends.", (226, 74, 51)),
        Option("background", Color(), "White unless given; may be transparent.", (255, 255, 255)),
    ),
    *grouped(
        Group.PAPER,
        Option("page", PageSize(), "a4, a5, letter, inches like 6x9, or 148x210mm.", "a4"),
        Option("page_margin", PageMargin(), "Space around a page's contents.", "0.5in"),
        Option("landscape", Switch(), "Turn the page on its side.", False),
        Option("title", Text(300), "A heading."),
        Option("font", File(), "A TTF font for a title or a caption."),
    ),
    *grouped(
        Group.GAMES,
        Option("corridor", Integer(1, 64), "The width of passages, in tiles.", 1),
        Option("tileset", Choice("plain", "joined"), "Walls as blocks, or that join up.", "plain"),
        Option("wall_height", Length(), "Of a solid's walls; half a cell unless given."),
        Option(
            "marble",
            RealLength(),
            "Its diameter, like 6mm. Closes the rim, and makes the ends a cup and a hole.",
            needs_ends=True,
        ),
        Option("base_plate", Switch(), "Add to a DXF the plate that the walls stand on.", False),
        Option(
            "cut_passages",
            Switch(),
            "Give a DXF the passages, as closed outlines to cut out, in place of the walls.",
            False,
        ),
        Option("ascii", Switch(), "Write text without box-drawing characters.", False),
    ),
)

NEEDING_ENDS = tuple(row.name for row in (*ENDS.values(), *LOOK.values()) if row.needs_ends)
ICONS = [name for name, row in LOOK.items() if isinstance(row.type, Icon)]


def input_files(given: Mapping[str, Any]) -> list[Any]:
    """The values that may name a file to read."""
    names = (
        row.name
        for row in (*RECIPE.values(), *LOOK.values())
        if isinstance(row.type, File | Icon | MaskSource | Artwork)
    )

    def values_of(names: Iterable[str]) -> Iterator[Any]:
        for value in map(given.get, names):
            yield from value if isinstance(value, list) else [value]

    return [
        *(each for each in values_of(names) if not (is_built_in(each) and each in GEOMETRIC)),
        *filter(is_table_file, values_of(("quiz", "trail"))),
        *filter(None, map(named_file, values_of(["practice"]))),
    ]
