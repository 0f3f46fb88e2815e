import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import features
from running import within_memory

import kuwinda
from kuwinda import KuwindaError, generate
from kuwinda.fonts import DEJAVU
from kuwinda.fonts.shaping import runs
from kuwinda.masks import words

linux = pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
RIGHT_TO_LEFT = ["שלום", "שָׁלוֹם", "سلام", "مُحَمَّد", "می\u200cرود", "(דן 12)", "\u200fنور ٣٤"]


def ink(shape, columns=240):
    x = (np.arange(columns)[None, :] + 0.5) / columns - 0.5
    y = (np.arange(60)[:, None] + 0.5) / 60 - 0.5
    return shape.covers(x * shape.width, y * shape.height, 1)


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow cannot shape text here")
@pytest.mark.parametrize("text", RIGHT_TO_LEFT)
def test_right_to_left_words_look_as_raqm_sets_them(text, monkeypatch):
    theirs = ink(words.word_shape(text, str(DEJAVU)))
    monkeypatch.setattr(features, "check", lambda name: False)
    for ours in map(ink, (words.word_shape(text, None), words.word_shape(text, str(DEJAVU)))):
        assert (ours & theirs).sum() / (ours | theirs).sum() > 0.88


def test_hebrew_begins_on_the_right_and_arabic_is_joined():
    mask = generate(mask_text="לם").mask
    assert np.flatnonzero(mask[0]).min() > mask.shape[1] / 2  # the tall lamed
    generate(mask_text="سلم", islands="refuse")


@pytest.mark.parametrize(
    ("text", "released"),
    [
        ("א b (c)", "40x10-1-t74aawacfaabqacyaiyaagbjh"),
        ("a (א) ב", "40x10-1-t74aeiaadaafqkkaaamaawbjh"),
    ],
)
def test_a_word_with_brackets_keeps_the_maze_it_was_released_with(text, released):
    assert generate(40, mask_text=text, seed=1).id == released


def test_numbers_and_latin_keep_their_own_direction():
    assert list(runs("דן 12 abc")) == [("abc", False), (" ", True), ("12", False), ("דן ", True)]


@pytest.mark.parametrize("text", [*RIGHT_TO_LEFT, "דן\nسلام"])
def test_a_shaped_word_comes_back_from_its_id_without_harfbuzz(text, monkeypatch):
    maze = generate(mask_text=text, seed=1)
    maze.save("maze.json")
    monkeypatch.setattr("kuwinda.fonts.shaping.Shaper.shape", None)
    for again in kuwinda.from_id(maze.id), kuwinda.load("maze.json"):
        assert (again, again.id) == (maze, maze.id)


def test_a_file_from_before_words_were_shaped_keeps_its_maze_and_id():
    old = kuwinda.load(Path(__file__).parents[1] / "golden" / "maze-v1-hebrew.json")
    assert old.id == "24x7-7-t26u5phgxsxlz2"
    assert old == kuwinda.from_id(old.id) != generate(24, mask_text="שלום", seed=7)


@pytest.mark.parametrize("part", ["t74", "t74aa", "t757p6", "t76aac", "t76aac777777777y"])
def test_glyphs_that_cannot_be_are_refused(part):
    with pytest.raises(KuwindaError, match=r"mistyped|no letters"):
        kuwinda.from_id(f"9-1-{part}")


@pytest.mark.slow(keep=1)
@linux
@pytest.mark.parametrize("grid", ["square", "polar"])
def test_blank_space_in_a_word_costs_no_memory(grid):
    code = f"kuwinda.generate(20, grid='{grid}', mask_text='W' * 50 + '\\n' * 49 + 'W')"
    assert "covers no cell" in within_memory(code, 100)
    larger = f"print({code.replace('(20', '(400')}.mask.sum())"
    assert int(within_memory(larger, 150)) > 1000


@linux
def test_a_vast_word_in_your_own_font_and_a_ragged_text_mask_are_refused_at_once():
    word = f"kuwinda.generate(20, mask_text='W' * 50 + '\\n' * 49 + 'W', mask_font={str(DEJAVU)!r})"
    assert "limit is 30,000,000 pixels for a word" in within_memory(word, 100)
    Path("ragged.txt").write_text("#" * 4000 + "\n" * 31_000 + "#")
    assert "limit is 16,000,000 places" in within_memory(
        "kuwinda.generate(20, mask='ragged.txt')", 100
    )


def test_a_book_lays_its_word_out_once(monkeypatch):
    calls, real = [], words.word_shape
    monkeypatch.setattr(words, "word_shape", lambda *given: calls.append(given) or real(*given))
    kuwinda.book("book.pdf", count=6, size="20..40", grid="square,hex", mask_text="Hi")
    assert len(calls) == 1


@pytest.mark.parametrize("width", [70, 100, 140])
def test_baseline_joins_letters_only_at_their_bases(width):
    mask = kuwinda.generate(width, mask_text="Amelia", islands="baseline", seed=1).mask
    high = mask[: len(mask) // 4].any(axis=0).astype(int)
    assert np.count_nonzero(np.diff(high, prepend=0) > 0) == 3  # the A, the l and the dot
