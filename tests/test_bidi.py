"""The order of mixed text, against both of python-bidi's implementations."""

import random
import re

import bidi
import bidi.algorithm
import pytest
from readback import written

import kuwinda
from kuwinda.fonts.bidi import visual_runs
from kuwinda.fonts.shaping import is_control

TEXT = "abאבسل12٣٤+-,.:$%  !()[]{}\u0301\u200e\u200f"
EMBEDDINGS, ISOLATES = "\u202a\u202b\u202c\u202d\u202e", "\u2066\u2067\u2068\u2069"
UNMIRRORED = str.maketrans(")]}", "([{")


def quoted(*args, **options):
    return "".join(text[:: -1 if level % 2 else 1] for text, level in visual_runs(*args, **options))


def visible(text):
    return "".join(character for character in text if not is_control(character))


@pytest.mark.parametrize("controls", ["", EMBEDDINGS, ISOLATES, EMBEDDINGS + ISOLATES])
def test_text_is_ordered_as_the_rust_implementation_orders_it(controls):
    chance = random.Random(1)
    for _ in range(1500):
        # Rust's leaves some spaces at the end of an override in place, against rule L1.
        text = "".join(chance.choices(TEXT + controls, k=chance.randint(1, 20))).rstrip(
            " " + controls
        )
        assert visible(quoted(text)) == visible(bidi.get_display(text)), ascii(text)


def test_the_legacy_order_is_the_one_that_words_were_released_with():
    chance = random.Random(1)
    deep = ("".join(chance.choices(EMBEDDINGS * 3 + "aא1 ", k=200)) for _ in range(50))
    short = ("".join(chance.choices(TEXT + EMBEDDINGS + "\t\xad", k=12)) for _ in range(2000))
    for text in *deep, *short:
        ours, theirs = quoted(text, legacy=True), bidi.algorithm.get_display(text)
        assert ours.translate(UNMIRRORED) == theirs.translate(UNMIRRORED), ascii(text)


@pytest.mark.parametrize("pair", ["()", "［］", "⟦⟧", "\u2329\u3009", "\u298d\u2990"])
def test_brackets_stay_with_what_they_hold(pair):
    latin = f"Mazes {pair[0]}Vol 1{pair[1]}"
    assert quoted(f"אב {latin}") == f"{latin} בא"


def test_brackets_are_paired_across_a_line_break():
    assert quoted("אב Mazes (Vol 1)", slice(14, None)) == "1)"
    assert quoted("אב Mazes, Vol 1!", slice(10, None)) == "!Vol 1"


def test_each_line_of_a_pictures_caption_reads_as_the_whole_does():
    maze, caption = kuwinda.generate(20, seed=1), "אב " + "mazes and more " * 4 + "mazes!"
    lines = re.findall("<text.*", written(maze, "svg", caption=caption).decode())
    assert len(lines) > 1 and all('direction="rtl"' in line for line in lines)
    assert b"direction" not in written(maze, "svg", caption="a אב")
    # A mark that reads from the right changes nothing where the "!" already does.
    assert written(maze, "png", caption=caption) == written(maze, "png", caption=caption + "\u200f")
