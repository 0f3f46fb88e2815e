"""The worksheet as it is printed."""

import io
import zlib
from itertools import combinations

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import kuwinda
from kuwinda.drawing.worksheet.garden import USUAL_ROOM, Garden
from kuwinda.drawing.worksheet.placing import BOX_HEIGHT, SIGN_HEIGHT

SPELLINGS = """because friend said people different favourite believe separate answer island through
    enough February library minute promise surprise thought weight woman"""
WORDS = SPELLINGS.split()
STORY = (
    "Amani has {} mangoes and gives 2 of them to her brother Juma at the market. How many are left?"
)
SHEETS = {
    "usual": {"practice": "times 2,5,10"},
    "most": {"practice": "times 6,7,8,9", "questions": 30},
    "spelling": {"practice": f"spell {', '.join(WORDS)}"},
    "stories": {"practice": [(STORY.format(n), str(n - 2), str(n + 2)) for n in range(3, 15)]},
    "fewest": {"practice": "bonds 10", "questions": 4},
    "widest": {"practice": "missing subtract 1000", "questions": 30},
    "widest sums": {"practice": "add 1000", "questions": 30},
    "twelve words": {"practice": f"spell {', '.join(WORDS[:12])}"},
    "long answers": {
        "practice": [(f"Why {n}?", "To make their own food", "To keep warm") for n in range(12)]
    },
}


def page_of(maze, **look):
    maze.save(file := io.BytesIO(), format="pdf", **look)
    (page,) = pypdfium2.PdfDocument(file.getvalue())
    return page


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("options", SHEETS.values(), ids=SHEETS)
def test_all_text_is_twelve_points_on_one_page(options):
    for seed in range(4):
        maze = kuwinda.generate(**options, seed=seed)
        text = page_of(maze, title="Monday").get_textpage()
        printed = text.get_text_range()
        sizes = [pypdfium2.raw.FPDFText_GetFontSize(text, n) for n in range(len(printed))]
        assert min(size for size, c in zip(sizes, printed, strict=True) if c.strip()) >= 12
        for item in maze.items:
            if item.role != "exit":
                assert "".join(item.text.replace("−", "–").split()) in "".join(printed.split())


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("options", SHEETS.values(), ids=SHEETS)
def test_nothing_covers_a_box_a_sign_or_a_way(options):
    for seed in range(6):
        sheet = kuwinda.generate(**options, seed=seed)._layout.activity_options
        garden = Garden(sheet, None, USUAL_ROOM, seed)
        things = {
            box: (garden.stops[box], wide + 1j * BOX_HEIGHT) for box, wide in garden.boxes.items()
        }
        for way, wide in garden.sign_widths.items():
            things[way] = garden.signs[way], wide + 1j * SIGN_HEIGHT
        for (one, size), (other, other_size) in combinations(things.values(), 2):
            apart, room = one - other, (size + other_size) / 2
            assert abs(apart.real) > room.real or abs(apart.imag) > room.imag
        for way, curve in garden.ways.items():
            for thing, (middle, size) in things.items():
                if thing != way and thing not in way:
                    apart = curve[2:-2] - middle
                    clear = np.maximum(
                        abs(apart.real) - size.real / 2, abs(apart.imag) - size.imag / 2
                    )
                    assert clear.min() > 0.3, (way, thing)


def test_the_sheet_is_the_same_whichever_exit_is_true():
    """Nothing is drawn from the route, so not even the order of a file's lines can tell it."""
    layout = kuwinda.generate(practice="add 20", seed=1)._layout
    sheet = layout.activity_options
    boxes = {
        place: box._replace(answers=dict(reversed(box.answers.items())))
        for place, box in sheet.boxes.items()
    }
    other = type(sheet)(sheet.grid, sheet.subject, sheet.form, sheet.start, boxes, sheet.exits)
    assert other.route != sheet.route
    one, two = (kuwinda.maze.as_maze(layout._replace(activity_options=s)) for s in (sheet, other))
    assert one._repr_svg_() == two._repr_svg_()


def test_a_photocopy_keeps_a_line_round_each_exits_picture():
    maze = kuwinda.generate(practice="add 20", seed=1)
    maze.save(file := io.BytesIO(), format="png", margin=0, cell_size=150)
    is_black = np.asarray(Image.open(file).convert("L")) < 100
    garden = Garden(maze._layout.activity_options, None, USUAL_ROOM, zlib.crc32(maze.passages))
    for exit in maze._layout.activity_options.exits:
        x, y = (round(30 * at + 4.5) for at in (garden.stops[exit].real, garden.stops[exit].imag))
        assert is_black[y - 24 : y + 24, x - 24 : x + 24].mean() > 0.02


@pytest.mark.parametrize("look", [{"style": "tubes"}, {"finish_icon": "cat"}, {"distances": True}])
def test_a_look_that_a_worksheet_cannot_show_is_told(look):
    with pytest.warns(UserWarning, match="does nothing on a worksheet"):
        page_of(kuwinda.generate(practice="add 20", seed=1), **look)


def test_a_teachers_text_stays_text():
    rows = [(f"<b>{n}</b> & co?", "<i>", "</svg>") for n in range(12)]
    svg = kuwinda.generate(practice=rows, seed=1)._repr_svg_()
    assert "<b>" not in svg and "<i>" not in svg and svg.count("</svg>") == 1
