"""A picture's format is told by its first bytes, and text is never taken for one."""

import io

import pytest
from PIL import Image, features

import kuwinda
from kuwinda.masks.file_types import format_of


@pytest.mark.parametrize("frames", [1, 2])
@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP", "WebP", "AVIF", "TIFF", "PDF"])
def test_whatever_pillow_writes_is_named(format, frames):
    if format == "AVIF" and "avif" not in features.get_supported_modules():
        pytest.skip("this Pillow writes no AVIF")
    first, *more = (Image.new("RGB", (20, 20), color) for color in ["red", "blue"][:frames])
    several = {"save_all": True, "append_images": more} if more else {}
    first.save(file := io.BytesIO(), format, **({} if format in ("JPEG", "BMP") else several))
    assert format_of(file.getvalue()) == format


@pytest.mark.parametrize("title", ["BMX track", "GIFT BOX", "RIFF RAFF"])
def test_a_title_is_no_signature(title, tmp_path):
    (path := tmp_path / "maze.csv").write_text(f"{title}\n1,0,1,1,1\n1,0,0,0,1\n1,1,1,0,1\n")
    assert kuwinda.load(path).solve().tolist() == [[0, 0], [0, 1]]
