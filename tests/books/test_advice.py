"""What an author is told when options do not do what they seem to."""

import pytest
from PIL import Image
from running import refusal, run


@pytest.mark.parametrize("flag", ["--cover-art art.png", "--cover-maze 1"])
def test_a_covers_options_warn_without_a_cover(flag):
    Image.new("RGB", (9, 9)).save("art.png")
    said = run(f"book --count 1 --size 5 {flag} -o a.pdf").stderr
    assert f"{flag.split()[0]} does nothing without a --cover" in said


def test_a_picture_given_as_the_cover_points_to_cover_art():
    assert "use --cover-art" in refusal("book --cover fish.png -o a.pdf")


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("command", ["make", "book --count 1 --size"])
@pytest.mark.parametrize(
    ("size", "advised"), [("120x20", True), ("120x120", False), ("200x20 --landscape", False)]
)
def test_small_cells_advise_landscape_only_for_a_wide_maze_on_an_upright_page(
    command, size, advised
):
    said = run(f"{command} {size} --seed 1 -o a.pdf").stderr
    assert "too small for a pencil" in said and ("--landscape" in said) == advised
