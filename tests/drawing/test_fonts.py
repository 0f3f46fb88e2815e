import pytest

from kuwinda.fonts import ALWAYS_THERE, TEXT_FACES, open_font


@pytest.mark.parametrize("face", TEXT_FACES, ids=lambda face: face.stem)
def test_the_text_faces_have_the_characters_that_go_unchecked(face):
    assert {*map(chr, open_font(face, "font").getBestCmap())} >= ALWAYS_THERE
