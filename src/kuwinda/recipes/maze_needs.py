"""What the options of a recipe can need of a maze. `docs/combining.md` is made from these."""

from ..grids import GRIDS, WRAPPED
from ..grids.own import OwnGraph
from ..messages import Chosen, Message, or_list
from .algorithms import ALGORITHMS, HUNT_AND_KILL
from .needs import OWN_FUNCTION, Need

MASKS = "mask", "mask_text"
FIGURES = "reveal", "reveal_text"
SHAPE_OPTIONS = *MASKS, *FIGURES, "picture"  # a maze has one of these at most
DESIGNS = "level", *FIGURES
PATTERNS = "labyrinth", "symmetry"  # which come with their ends too

_ROUND = tuple(name for name, grid in GRIDS.items() if grid.round)
_FOLDED = tuple(name for name, grid in GRIDS.items() if grid.folds)
_UNSQUARE = *(name for name, grid in GRIDS.items() if not grid.rectilinear), OwnGraph.name
_EDGE_TO_EDGE = tuple(name for name, row in ALGORITHMS.items() if not row.any_grid)
_WALKLESS = *(name for name in ALGORITHMS if name != HUNT_AND_KILL), OWN_FUNCTION

A_SIZE = Need.none_of(grid=(OwnGraph.name,), why=Message("a graph has its own size"))
TWO_SIZES = Need.none_of(grid=_ROUND, why=Message("its size is one number, the rings"))
NO_EDGE_SIZE = Need.none_of(
    grid=_FOLDED, why=Message("its size is one number, the cells along an edge")
)
AN_OUTLINE = Need.none_of(grid=_FOLDED, why=Message("it has no border to give a shape to"))
SQUARES_TO_CROSS = Need.none_of(
    grid=tuple(name for name in _UNSQUARE if name not in _FOLDED),
    why=Message("two passages can cross only in a square"),
)
A_FLAT_SHEET = Need.none_of(grid=_FOLDED, why=Message("passages cross only in a flat maze"))
NO_BLOCKS = Need.none_of(
    *FIGURES, why=Message("the solution fills a figure in blocks of four squares")
)
A_RECTANGLE = Need.none_of(
    *MASKS,
    "picture",
    grid=_UNSQUARE,
    why=Message(
        "it works along the rows of a full rectangle of squares; try {others}",
        others=or_list(Chosen(name) for name in ALGORITHMS if name not in _EDGE_TO_EDGE),
    ),
).only_for(*_EDGE_TO_EDGE)
MATCHING_EDGES = Need.none_of(
    grid=tuple(name for name in (*GRIDS, OwnGraph.name) if name not in WRAPPED),
    why=Message("it has no opposite edges that match"),
)
FREE_EDGES = Need.none_of(
    *FIGURES,
    algorithm=_EDGE_TO_EDGE,
    why=Message("that works from one edge to the other"),
)
NO_RIM = Need.none_of("picture", why=Message("a picture has its own outline all the way round"))
LETTERS = Need.one_of("mask_text", why=Message("it joins a word's letters")).only_for(
    "baseline", "chain", "letters"
)
LOOPS = Need.none_of(*DESIGNS, why=Message("it makes loops, and that puzzle has one solution"))
A_FREE_ROUTE = Need.none_of(*FIGURES, why=Message("the figure decides where the passages go"))
NO_DESIGN = Need.none_of(*DESIGNS, why=Message("that puzzle is carved by its own rules"))
ANY_NEIGHBOUR = Need.none_of(
    algorithm=(*_EDGE_TO_EDGE, OWN_FUNCTION),
    why=Message("that algorithm has its own fixed rule for every passage"),
)
A_WALK = Need.none_of(algorithm=_WALKLESS, why=Message("only Hunt-and-Kill walks and hunts"))
NO_WORKSHEET = Need.none_of("practice", why=Message("a worksheet lays out its own boxes and ways"))
NO_SCENE = Need.none_of("scene", why=Message("a scene lays out its own paths"))
NO_CROSSINGS = Need.none_of("weave", why=Message("a level's tiles cannot hold a crossing"))
_REPEATABLE = Message("only the built-in rules are sure to give a level for every seed")
NO_OWN_CODE = Need.none_of(algorithm=(OWN_FUNCTION,), hunt=(OWN_FUNCTION,), why=_REPEATABLE)
NO_LOCKS = Need.none_of("locks", why=_REPEATABLE)
NO_LOCKED_LEVEL = Need.none_of(
    "locks", why=Message("this puzzle is built round its own start and finish")
)
A_CHILDS_LEVEL = Need.none_of(level=("5", "6"), why=Message("its levels are 1 to 4"))
NO_LOGIC = Need.none_of("logic", why=Message("a logic maze is designed round its rule, on squares"))
NO_PHOTO = Need.none_of("photo", why=Message("the photo decides how the walls run"))
A_FLAT_PICTURE = Need.none_of(
    grid=(*_FOLDED, OwnGraph.name), why=Message("a photo is drawn on a flat grid with walls")
)
FIVE_LEVELS = Need.none_of(level=("6",), why=Message("its levels are 1 to 5"))
NO_LABYRINTH = Need.none_of("labyrinth", why=Message("a labyrinth is one path, folded its own way"))
A_SPIRAL = Need.none_of(
    *MASKS,
    "picture",
    grid=tuple(name for name in (*GRIDS, OwnGraph.name) if name not in ("square", "hex", "polar")),
    why=Message("only whole square, hex and polar grids are sure of a path through every cell"),
)
NO_SYMMETRY = Need.none_of("symmetry", why=Message("that would break the symmetry"))
EVEN_CELLS = Need.none_of(grid=("voronoi",), why=Message("no two of its cells are alike"))
A_RULE_TO_COPY = Need.none_of(
    *DESIGNS,
    "picture",
    hunt=(OWN_FUNCTION,),
    algorithm=(*_EDGE_TO_EDGE, OWN_FUNCTION),
    why=NO_SYMMETRY.why,
)
STOREYS = (
    NO_SYMMETRY,
    Need.none_of(grid=(*_FOLDED, OwnGraph.name), why=Message("a floor is a flat grid with walls")),
    Need.none_of(*FIGURES, why=Message("the figure decides where the passages go")),
    Need.none_of("weave", "wrap", why=Message("only stairs lead off a floor")),
    Need.none_of("between", why=Message("the way is designed from the first floor to the last")),
    Need.none_of(
        algorithm=_EDGE_TO_EDGE,
        why=Message("that algorithm has its own fixed rule for every passage"),
    ),
)
A_HUNT = Need.none_of(hunt=("backtrack",))


def one_shape(name: str) -> tuple[Need, ...]:
    """The need of a shape's option to have none of those that come before it."""
    earlier = SHAPE_OPTIONS[: SHAPE_OPTIONS.index(name)]
    return (Need.none_of(*earlier, why=Message("a maze has one shape or figure")),)
