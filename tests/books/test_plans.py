import hashlib
import json
import re
from pathlib import Path

import numpy as np
import pytest
import readback
from paging import margins, mazes, pages, text
from PIL import Image
from running import refusal, run

import kuwinda
from kuwinda import KuwindaError

EXAMPLES = Path(__file__).parents[2] / "examples"
PLAN = """\
title = "Kitabu"
seed = 1
answers = "none"

[[section]]
title = "First"
count = 3
size = "6x8..10x12"
level = "1..2"

[[section]]
title = "Second"
count = 2
size = 7
grid = ["hex", "triangle"]
"""


def build(plan=PLAN, **options):
    Path("plan.toml").write_bytes(plan if isinstance(plan, bytes) else plan.encode())
    kuwinda.book("book.pdf", plan="plan.toml", **options)
    return Path("book.pdf").read_bytes()


def colors(page):
    return np.asarray(page.render().to_pil().convert("RGB")).astype(int).reshape(-1, 3)


def test_sections_come_in_order_and_flags_override_them():
    made = mazes(build())
    assert [maze.grid for maze in made] == ["square"] * 3 + ["hex", "triangle"]
    assert [text(pages()[n]).strip() for n in (1, 5)] == ["First", "Second"]
    run("book plan.toml -o book.pdf --count 1 --title Other")
    assert len(mazes()) == 2
    assert "Other" in text(pages()[0])


def test_changing_one_section_leaves_the_others_alone():
    second = mazes(build())[-2:]
    changed = PLAN.replace("count = 3", "count = 5").replace("First", "Renamed")
    assert mazes(build(changed))[-2:] == second
    assert (
        mazes(build(PLAN.replace("[[section]]", "[[section]]\ncount=1\n[[section]]", 1)))[-2:]
        == second
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_plan_from_windows_reads_the_same(encoding):
    assert build(PLAN.replace("\n", "\r\n").encode(encoding)) == build()


def test_a_number_in_quotes_and_a_hard_space_read_the_same():
    assert build(PLAN.replace("count = 3", 'count\xa0= "3"')) == build()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (PLAN, "", ["plan.toml is empty"]),
        ("count = 2", "cuont = 2", ["section 2 (Second)", "'cuont'", "did you mean count"]),
        ("count = 2", "count = -2", ["section 2 (Second)", "count must be"]),
        ("count = 2", 'page = "a5"', ["section 2", "page is for the whole book"]),
        ("count = 3", 'style = ["tubes", "wavy"]', ["section 1 (First)", "style must be"]),
        ("count = 3", 'mask = "gone.png"', ["section 1", "gone.png"]),
        ("seed", "sede", ["plan.toml", "did you mean seed"]),
        ('"Kitabu"', "“Kitabu”", ["line 1", "straight quotes"]),
    ],
)
def test_a_mistake_names_its_key_and_section(old, new, words):
    Path("plan.toml").write_text(PLAN.replace(old, new), "utf-8")
    line = refusal("book plan.toml -o book.pdf")
    assert [word for word in words if word not in line] == []
    assert not Path("book.pdf").exists()


def test_files_are_found_beside_the_plan_and_none_is_left_stale():
    Path("plans").mkdir()
    Path("plans/shape.txt").write_text("#####\n#####\n##.##\n")
    Path("plans/plan.toml").write_text('mask = "shape.txt"\ncount = 3\nanswers = "separate"\n')
    assert len(kuwinda.book("book.pdf", plan="plans/plan.toml")) == 5
    Path("book-2.json").write_text(json.dumps("the user's own, now"))
    with pytest.raises(KuwindaError, match=r"needs the name book-2\.json"):
        kuwinda.book("book.pdf", plan="plans/plan.toml")
    with pytest.warns(UserWarning, match=r"removed: book-3\.json, book-answers\.pdf$"):
        kuwinda.book("book.pdf", plan="plans/plan.toml", count=1, answers="back")
    assert sorted(path.name for path in Path().glob("book*")) == [
        "book-1.json",
        "book-2.json",
        "book.pdf",
    ]


def test_a_list_is_used_in_turn_but_three_numbers_are_a_colour():
    options = {"count": 2, "size": 5, "title_page": False, "answers": "none", "seed": 1}
    for color, wanted in ((0, 0, 255), [2, 2]), ([(0, 0, 255), "lime"], [2, 1]):
        kuwinda.book("book.pdf", wall_color=color, **options)
        assert [(colors(page).sum(axis=0)).argmax() for page in pages()] == wanted


@pytest.mark.slow
def test_each_child_gets_their_name_in_cells_that_fit_a_pencil():
    names = ["Charlotte", "Li", "Mary Jane", "Oluwadamilola"]
    flags = [word for name in names for word in ("--mask-text", name)]
    done = run(["book", *flags, "--no-title-page", "--answers", "none", "-o", "book.pdf"])
    assert "pencil" not in done.stderr
    assert [page.get_width() > page.get_height() for page in pages()][:2] == [True, False]
    assert min(readback.pdf_mazes(page)[0][1] for page in pages()) >= 3 * 72 / 25.4
    for name, maze in zip(names, mazes(), strict=True):
        assert "-ibaseline" in maze.id
        if len(name) < 10 and " " not in name:
            word = kuwinda.generate(maze.width, mask_text=name, islands="baseline")
            assert np.array_equal(maze.mask, word.mask)


def test_a_child_left_out_is_warned_of():
    with pytest.warns(UserWarning, match="leaves out the last 1"):
        kuwinda.book("book.pdf", mask_text=["Al", "Bo", "Cy"], count=2)
    assert not re.search("Easy|Hard", "".join(map(text, pages())))


def test_front_matter_and_answers_follow_the_plan():
    extras = {"subtitle": "Kidogo", "author": "A & B", "copyright": True, "instructions": "Enda!"}
    build(**extras, answers="back", answers_per_page=2, ids=False, language="sw")
    said = [*map(text, pages())]
    assert all(word in said[0] for word in ("Kitabu", "Kidogo", "A & B"))
    assert "© A & B" in said[1]
    assert "Enda!" in said[2]
    assert sum("Majibu" in page for page in said) == 3
    assert not re.search("Maze|Answers|Level", "".join(said))
    assert mazes() == []


@pytest.mark.filterwarnings("ignore:the book has")
@pytest.mark.parametrize(
    ("count", "paper", "leaf"), [(76, "white", 0.002252), (92, "cream", 0.0025)]
)
def test_a_cover_follows_the_guides(count, paper, leaf):
    words = {"title": "Mazes", "author": "Kuwinda", "blurb": "Twists and turns. " * 30}
    kuwinda.book(
        "book.pdf",
        cover="cover.pdf",
        count=count,
        size=6,
        page="6x9",
        binding=True,
        answers="none",
        paper=paper,
        **words,
    )
    (cover,), spine = pages("cover.pdf"), len(pages()) * leaf
    assert np.divide(cover.get_size(), 72) == pytest.approx((12.25 + spine, 9.25), abs=1e-3)
    letters = cover.get_textpage()
    inked = [n for n in range(letters.count_chars()) if letters.get_text_range(n, 1).strip()]
    left, bottom, right, top = np.array([letters.get_charbox(n) for n in inked]).T / 72 - 0.125
    on_spine = (left > 6) & (right < 6 + spine)
    assert on_spine.any() == (paper == "cream")
    assert (left[on_spine] >= 6.0625).all()
    assert (right[on_spine] <= 6 + spine - 0.0625).all()
    on_back, on_front = (
        (left >= 0.25) & (right <= 5.75),
        (left >= 6.25 + spine) & (right <= 11.75 + spine),
    )
    assert (on_spine | on_back | on_front).all()
    assert 0.25 <= bottom.min() < top.max() <= 8.75
    image = np.asarray(cover.render(scale=100 / 72).to_pil().convert("L"))
    assert (image[-157:-38, 388:587] == 255).all()  # for the barcode
    assert image[[1, 1, -2, -2], [1, -2, 1, -2]].max() < 128  # the colour bleeds


def test_a_cover_may_not_replace_the_book_or_its_plan():
    with pytest.raises(KuwindaError, match=r"book\.pdf"):
        kuwinda.book("book.pdf", cover="book.pdf", count=1)


def test_a_bound_book_is_in_black_ink_whatever_its_theme_and_icons():
    Image.new("RGB", (9, 9), "red").save("red.png")
    with pytest.warns(UserWarning, match="pages"):
        build(
            binding=True,
            page="6x9",
            theme="candy",
            start_icon="red.png",
            distances=True,
            answers="back",
        )
    assert max(np.ptp(colors(page), axis=1).max() for page in pages()) <= 1


@pytest.mark.slow
@pytest.mark.parametrize("plan", ["small-explorers", "class-set", "fiendish"])
def test_an_example_builds_with_no_warning(plan):
    done = run(["book", str(EXAMPLES / f"{plan}.toml"), "-o", "book.pdf", "--cover", "cover.pdf"])
    assert len(done.stderr.splitlines()) == 1
    assert len(pages("cover.pdf")) == 1
    inked = [edges for edges in map(margins, pages()[:24]) if edges is not None]
    assert len(inked) >= (5 if plan == "class-set" else 12)
    # A page that bleeds is inked to all four edges.
    assert all(
        min(edges) >= 0.49 or (plan == "small-explorers" and not any(edges)) for edges in inked
    )


@pytest.mark.slow
def test_a_released_plan_keeps_its_puzzles():
    plan = Path(__file__).parents[1] / "golden" / "fiendish-first.toml"
    kuwinda.book("book.pdf", plan=plan, ids=True, answers_per_page=1)
    ids = " ".join(maze.id for maze in mazes())
    assert hashlib.sha256(ids.encode()).hexdigest().startswith("780c8f9e7d798e9b")


@pytest.mark.parametrize(
    "line",
    ["a." * 20_000 + "a = 1", "title" + ".a" * 2000 + " = 1", "[a" + " . 'a'" * 99 + "]"]
    + [f"a = {bracket * 999}" for bracket in ("[", "{a=")],
    ids=range(5),
)
def test_a_deeply_nested_plan_is_refused(line):
    Path("deep.toml").write_text(line)
    assert "levels of dots or brackets" in refusal("book deep.toml -o book.pdf")


def test_dots_and_brackets_in_text_and_comments_are_not_nesting():
    marks = "a.[" * 12
    Path("plan.toml").write_text(f"count = 1 # {marks}\ntitle = '{marks}'\ncaption = \"{marks}\"")
    run("book plan.toml -o book.pdf")
    assert text(pages("book.pdf")[0]).count(marks) == 1
