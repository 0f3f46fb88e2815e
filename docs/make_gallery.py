"""Writes gallery.md and its pictures: `python docs/make_gallery.py`."""

import io
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageFont

import kuwinda
from kuwinda.masks.shapes import SHAPES
from kuwinda.recipes.algorithms import ALGORITHMS
from kuwinda.recipes.styles import STYLES
from kuwinda.recipes.themes import THEMES

DOCS = Path(__file__).parent


def picture(name: str, *size: int, solution: bool = True, cell: int = 12, **options: Any) -> str:
    maze = kuwinda.generate(*size, seed=7, **options)
    maze.save(DOCS / "pictures" / f"{name}.png", solution=solution, cell_size=cell, wall_width=1.4)
    return f"![{name}](pictures/{name}.png)"


def rule(name: str, flags: str, **options: Any) -> tuple[str, str]:
    passages = kuwinda.batch(100, seeds=range(100), **options)
    dead_ends = (np.bitwise_count(passages) == 1).mean()
    return picture(name, 22, solution=False, **options), f"`{flags}`<br>{dead_ends:.1%} dead ends"


def measured(name: str, **options: Any) -> tuple[tuple[str, str], str]:
    """Its entry in a table of pictures, and its row in the table of numbers."""
    flags = " ".join(f"--{key.replace('_', '-')} {value}" for key, value in options.items())
    stats = [kuwinda.generate(30, seed=seed, **options).stats() for seed in range(100)]
    dead_ends, length = np.mean([(each.dead_ends / 900, each.solution_length) for each in stats], 0)
    effort = "" if "rooms" in options else f"{np.mean([each.effort for each in stats]):.2f}"
    size = 18 if "weave" in options else 30
    entry = picture(name, size, solution=False, cell=300 // size, **options), f"`{flags}`"
    return entry, f"| `{flags}` | {dead_ends:.1%} | {length:.0f} | {effort} |"


def table(*entries: tuple[str, str]) -> str:
    rows = ["| | | |", "|---|---|---|"]
    for first in range(0, len(entries), 3):
        rows += [f"| {' | '.join(row)} |" for row in zip(*entries[first : first + 3], strict=True)]
    return "\n".join(rows)


def fish() -> Path:
    image = Image.new("L", (300, 170), 255)
    pen = ImageDraw.Draw(image)
    pen.ellipse((10, 20, 220, 150), fill=0)
    pen.polygon([(180, 85), (290, 15), (265, 85), (290, 155)], fill=0)
    pen.ellipse((45, 55, 73, 83), fill=255)
    image.save(path := DOCS / "pictures" / "fish-outline.png")
    return path


def drawn(maze: kuwinda.Maze, **look: Any) -> Image.Image:
    maze.save(file := io.BytesIO(), format="png", **look)
    return Image.open(file).convert("RGB")


def save(name: str, image: Image.Image, colors: int) -> str:
    image.quantize(colors, Image.Quantize.FASTOCTREE).save(DOCS / "pictures" / f"{name}.png")
    return f"![{name}](pictures/{name}.png)"


def strip(name: str, images: list[Image.Image], height: int = 0, colors: int = 256) -> str:
    """Side by side, and all as high as this or as the first."""
    height = height or images[0].height
    images = [each.resize((each.width * height // each.height, height)) for each in images]
    gap = np.full((height, 12, 3), 255, np.uint8)
    parts = [part for image in images for part in (gap, image)]
    return save(name, Image.fromarray(np.hstack(parts[1:])), colors)


def shapes() -> str:
    sheet, font = Image.new("RGB", (9 * 170, 7 * 190), "white"), ImageFont.load_default(14)
    for place, name in enumerate(sorted(SHAPES)):
        image = drawn(kuwinda.generate(25, mask=name, seed=7), outline="smooth")
        image.thumbnail((166, 166))
        x, y = 170 * (place % 9) + 85, 190 * (place // 9) + 85
        sheet.paste(image, (x - image.width // 2, y - image.height // 2))
        ImageDraw.Draw(sheet).text((x, y + 92), name, "black", font, "mm")
    return save("shapes", sheet, 16)


def book() -> str:
    with tempfile.TemporaryDirectory() as folder:
        plan = DOCS.parent / "examples" / "small-explorers.toml"
        files = kuwinda.book(f"{folder}/book.pdf", plan=plan, cover=f"{folder}/cover.pdf")
        inside, cover = (pypdfium2.PdfDocument(file.read_bytes()) for file in files)
    pages = cover[0], inside[5], inside[14], inside[23]
    return strip("book", [page.render().to_pil().convert("RGB") for page in pages], 380)


def world() -> None:
    tiles = kuwinda.World(seed=7).tiles(top=-20, left=-40, height=40, width=80)
    for axis in 0, 1:
        tiles = tiles.repeat(np.resize([2, 8], tiles.shape[axis]), axis)
    Image.fromarray(tiles == 0).save(DOCS / "pictures" / "world.png")


def puzzle(*size: int, level: int = 2, **options: Any) -> kuwinda.Maze:
    return kuwinda.generate(*size, level=level, seed=7, **options)


def by_row(cell: tuple[int, int], length: int) -> bool:
    return length > cell[0] // 2


world()
SMALL = {"cell_size": 8, "wall_width": 1}
strip("levels", [drawn(puzzle(24, 32, level=n), solution=True, **SMALL) for n in range(1, 7)])
hidden = kuwinda.generate(reveal="heart", seed=7)
strip("reveal", [drawn(hidden, solution=shown, **SMALL) for shown in (False, True)])
FLOWING = {"style": "organic", "cell_size": 40}
town = kuwinda.generate(logic="no-left-turn", level=3, seed=7)
others = (kuwinda.generate(logic=name, level=3, seed=7) for name in ("colors", "jump"))
strip("logic", [drawn(town), drawn(town, solution=True), *map(drawn, others)], 340)

best = strip(
    "best",
    [
        drawn(puzzle(17, grid="hex", picture="duck"), **FLOWING),
        drawn(
            puzzle(8, 9, grid="hex"),
            start_icon="mouse",
            finish_icon="cheese",
            color_icons=True,
            **FLOWING,
        ),
        drawn(
            puzzle(26, level=3, mask="heart"),
            style="rounded",
            outline="smooth",
            theme="candy",
            background="white",
            solution=True,
        ),
        drawn(puzzle(24, level=3, grid="hex", picture="rocket"), **FLOWING),
    ],
    380,
)
picture_mazes = strip(
    "picture-mazes",
    [
        drawn(puzzle(18, grid="hex", picture="owl"), **FLOWING),
        drawn(puzzle(22, grid="hex", picture="trex"), solution=True, **FLOWING),
        drawn(puzzle(22, picture="bus"), cell_size=40),
        drawn(puzzle(20, grid="hex", picture="elephant"), theme="ink", **FLOWING),
    ],
    340,
)
styles = strip(
    "styles",
    [drawn(puzzle(10), style=style, solution=True, cell_size=24) for style in STYLES],
)
themes = strip(
    "themes", [drawn(puzzle(8), style="rounded", theme=name, solution=True) for name in THEMES]
)
heart = kuwinda.generate(24, mask="heart", seed=7)
outlines = strip(
    "outlines",
    [
        drawn(heart, cell_size=14),
        drawn(heart, outline="smooth"),
        drawn(heart, outline="smooth", distances=True),
    ],
)
word = strip(
    "word",
    [drawn(puzzle(90, mask_text="Amelia", islands="letters"), outline="smooth", cell_size=11)],
)
strip(
    "scenes",
    [
        drawn(kuwinda.generate(scene=scene, seed=seed), theme=theme)
        for scene, seed, theme in (
            ("sea", 7, None),
            ("castle", 2, None),
            ("space", 9, None),
            ("farm", 4, "ink"),
        )
    ],
    520,
)
strip(
    "worksheets",
    [
        drawn(kuwinda.generate(practice="times 2,5,10", seed=7)),
        drawn(
            kuwinda.generate(
                practice="spell because friend said people though island", questions=6, seed=7
            )
        ),
        drawn(kuwinda.generate(practice="bonds 10", questions=6, seed=7), solution=True),
    ],
    620,
)
rules = table(
    rule("rows", "--hunt rows"),
    rule("columns", "--hunt columns", hunt="columns"),
    rule("random", "--hunt random", hunt="random"),
    rule("backtrack", "--hunt backtrack", hunt="backtrack"),
    rule("chance-0.2", "--hunt-chance 0.2", hunt_chance=0.2),
    rule("chance-1", "--hunt-chance 1", hunt_chance=1),
    rule("max-walk", "--max-walk 5", max_walk=5),
    rule("own-rule", "hunt_when=lambda cell, n: n > cell[0] // 2", hunt_when=by_row),
    rule("braid", "--braid 0.5", braid=0.5),
)
textures = [
    *(measured(bias, bias=bias) for bias in ("horizontal", "vertical", "rings", "spiral")),
    measured("turning", straightness=0),
    measured("straight", straightness=0.9),
    measured("weave", weave=1),
    measured("weave-level", weave=1, level=5),
    measured("rooms", rooms=6),
]
algorithms = [measured(name, algorithm=name) for name in ALGORITHMS]
patterns = table(
    (picture("labyrinth", 9, grid="polar", labyrinth=True), "`9 --grid polar --labyrinth`"),
    *(
        (picture(name, 21, symmetry=name), f"`21 --symmetry {name}`")
        for name in ("mirror", "quarter-turn")
    ),
)
numbers = "\n".join(row for _, row in algorithms + textures)
grids = table(
    (picture("hex", 20, 23, grid="hex"), "`20x23 --grid hex`"),
    (picture("triangle", 27, 16, grid="triangle"), "`27x16 --grid triangle`"),
    (picture("polar", 11, grid="polar"), "`11 --grid polar`"),
    (picture("octagon", 16, cell=15, grid="octagon"), "`16 --grid octagon`"),
    (picture("cairo", 16, cell=15, grid="cairo"), "`16 --grid cairo`"),
)
masks = table(
    (picture("heart", 26, mask="heart", grid="hex"), "`26 --mask heart --grid hex`"),
    (picture("ring", 14, mask="ring", grid="polar"), "`14 --mask ring --grid polar`"),
    (picture("inverted", 30, mask="heart", invert_mask=True), "`30 --mask heart --invert-mask`"),
    *(
        (
            picture(f"{mask}-on-{grid}", width, mask=mask, grid=grid),
            f"`{width} --mask {mask} --grid {grid}`",
        )
        for width, mask, grid in (
            (29, "triangle", "triangle"),
            (27, "hexagon", "triangle"),
            (21, "hexagon", "hex"),
        )
    ),
)
(DOCS / "gallery.md").write_text(f"""# Gallery

`python docs/make_gallery.py` writes this page. Outside the book, each maze has seed 7.

{best}

## Picture mazes

`--picture owl` and `trex` with `--grid hex --style organic`, `bus` in plain lines,
and `elephant` with `--theme ink`; see [picture mazes](picture-mazes.md).

{picture_mazes}

## Scenes, worksheets, logic mazes and photos

See [scenes](scenes.md), [worksheets](worksheets.md), [logic mazes](logic.md)
and [photos](photos.md).

![scenes](pictures/scenes.png)

![worksheets](pictures/worksheets.png)

![logic](pictures/logic.png)

![photo](pictures/photo.png)

## Looks

`--style`: {", ".join(STYLES)}; see [looks](looks.md).

{styles}

`--theme`: {", ".join(THEMES)}.

{themes}

A heart's cells, then `--outline smooth`, then with `--distances`:

{outlines}

## A book

From `examples/small-explorers.toml`; see [books](books.md).

{book()}

## Puzzles

`24x32 --level 1` to `6`, and `--reveal heart`; see [puzzles](puzzles.md).

![levels](pictures/levels.png)

![reveal](pictures/reveal.png)

## Textures

See [textures](textures.md).

{table(*(entry for entry, _ in textures))}

## Labyrinths and symmetry

{patterns}

## Algorithms

{table(*(entry for entry, _ in algorithms))}

Means of 100 mazes of 30x30, with seeds 0 to 99 and the suggested ends:

| | Dead ends | Solution's moves | [Effort](puzzles.md#measures) |
|---|---|---|---|
{numbers}

## Hunting rules

The share of dead ends is the mean of 100 mazes of 100x100, with seeds 0 to 99.

{rules}

## Grids

{grids}

## Masks

The built-in shapes, 25 cells across with `--outline smooth`:

{shapes()}

{masks}

`90 --mask-text Amelia --islands letters --outline smooth --level 2`:

{word}

`50 --mask fish-outline.png`:

![the outline of a fish](pictures/fish-outline.png) {picture("fish", 50, mask=fish())}
""")
