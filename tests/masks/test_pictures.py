import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from kuwinda import KuwindaError, generate


def boot():
    """A shape with a hole and no symmetry, black on white."""
    image = Image.new("L", (400, 320), 255)
    pen = ImageDraw.Draw(image)
    pen.rectangle((40, 40, 159, 279), fill=0)
    pen.rectangle((40, 200, 359, 279), fill=0)
    pen.ellipse((70, 80, 130, 140), fill=255)
    return image


def on_transparent(color):
    image = Image.new("RGBA", boot().size, color)
    image.putalpha(ImageOps.invert(boot()))
    return image


def scan():
    chance = np.random.default_rng(1)
    grey = np.where(np.asarray(boot()), 190, 90) + chance.normal(0, 8, (320, 400))
    for row, column in chance.integers(0, (318, 398), (60, 2)):
        grey[row : row + 2, column : column + 2] = 280 - grey[row, column]
    return Image.fromarray(grey.astype(np.uint8))


def photo():
    page = np.pad(np.where(np.asarray(boot()), 235, 130), 200, constant_values=235)
    return Image.fromarray((page * np.linspace(1, 0.5, 800)).astype(np.uint8))


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return boot().rotate(90, expand=True), {"exif": exif, "quality": 95}


SAVED = {
    "black.png": lambda: (on_transparent("black"), {}),
    "white.png": lambda: (on_transparent("white"), {}),
    "yellow.webp": lambda: (on_transparent("yellow"), {"lossless": True}),
    "palette.gif": lambda: (boot().convert("P"), {}),
    "clear.gif": lambda: (ImageOps.invert(boot()), {"transparency": 0}),
    "bits.bmp": lambda: (boot().convert("1"), {}),
    "deep.png": lambda: (Image.fromarray(np.asarray(boot()).astype(np.uint16) * 200 + 9000), {}),
    "cmyk.jpg": lambda: (boot().convert("CMYK"), {"quality": 95}),
    "PHONE.JPG": turned,
    "photo.png": lambda: (photo(), {}),
    "card.png": lambda: (ImageOps.expand(scan().convert("LA"), 10, (0, 0)), {}),
    "scan.png": lambda: (scan(), {}),
    "margins.png": lambda: (ImageOps.expand(boot(), (900, 30, 5, 700), 255), {}),
    "modern.avif": lambda: (boot(), {"quality": 100}),
    "misnamed.jpg": lambda: (boot(), {"format": "PNG"}),
}


@pytest.fixture
def clean():
    boot().save("clean.png")
    return generate(32, mask="clean.png", seed=1)


def test_the_dark_part_is_filled_in_proportion(clean):
    assert clean.mask.shape == (24, 32)
    assert clean.mask[16:].all() and clean.mask[:3, :12].all()
    assert not clean.mask[:16, 12:].any() and not clean.mask[6, 6]


@pytest.mark.parametrize("name", SAVED)
def test_a_picture_as_people_have_it_gives_the_clean_maze(name, clean):
    image, options = SAVED[name]()
    image.save(name, **options)
    assert generate(32, mask=Path(name), seed=1) == clean


@pytest.mark.parametrize("name", SAVED)
def test_a_pillow_image_reads_like_its_file(name, clean):
    image, options = SAVED[name]()
    image.save(name, **options)
    with Image.open(name) as opened:
        assert generate(32, mask=opened, seed=1) == clean
        assert opened.size == image.size


@pytest.mark.parametrize("mode", Image.MODES)
def test_every_mode_is_read(mode, clean):
    if mode == "LAB":
        image = Image.merge(mode, [boot(), *[Image.new("L", boot().size, 128)] * 2])
    else:
        image = boot().convert({"La": "LA", "RGBa": "RGBA"}.get(mode, "I" if ";" in mode else "L"))
        image = Image.new(mode, image.size) if mode == "I;16N" else image.convert(mode)
        if mode == "I;16N":
            image.frombytes(np.asarray(boot(), np.uint16).tobytes())
    assert generate(32, mask=image, seed=1) == clean


@pytest.mark.parametrize(
    ("low", "high", "dtype"),
    [(0, 1, "f4"), (0.1, 0.9, "f4"), (-1, 1, "f4"), (900, 60000, "f4"), (0, 1, "u1"), (0, 1, "i4")],
)
def test_a_picture_from_an_array_may_have_any_range(low, high, dtype, clean):
    image = Image.fromarray(np.where(np.asarray(boot()), high, low).astype(dtype))
    assert generate(32, mask=image, seed=1) == clean


def test_a_mistyped_exif_tag_does_no_harm(clean):
    orientation = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0)
    resolution_as_text = struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + orientation + resolution_as_text + bytes(4)
    turned()[0].save("odd.jpg", exif=exif, quality=95)
    assert generate(32, mask="odd.jpg", seed=1) == clean


@pytest.mark.parametrize("suffix", ["png", "jpg"])
@pytest.mark.parametrize("outline", ["black", None])
@pytest.mark.parametrize("body", ["yellow", "#ffff99", "pink", "lightgrey"])
def test_light_clip_art_with_dark_patches_keeps_its_body(body, outline, suffix):
    image = Image.new("RGB", (500, 400), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((40, 40, 460, 360), body, outline, 5)
    for left in 130, 280:
        pen.ellipse((left, 130, left + 100, 260), "black")
    image.save(f"bee.{suffix}")
    mask = generate(42, mask=f"bee.{suffix}").mask
    assert mask.shape == (32, 42) and mask.mean() == pytest.approx(np.pi / 4, abs=0.02)


@pytest.mark.parametrize("paper", ["white", (0, 0, 0, 0)])
@pytest.mark.parametrize("outline", ["black", None])
@pytest.mark.parametrize("body", ["yellow", "#fff5cc"])
def test_clip_art_that_is_cropped_tightly_or_has_nothing_dark_keeps_its_body(body, outline, paper):
    image = Image.new("RGBA", (400, 200), paper)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 399, 199), 50, body, outline, 6)
    pen.rectangle((60, 40, 340, 90), outline or body)
    mask = generate(40, mask=image).mask
    assert mask[1:-1, 5:-5].all() and not mask[0, 0]


def test_a_dark_shape_on_a_coloured_card_is_still_the_shape(clean):
    card = ImageOps.colorize(boot(), "black", "yellow")
    assert generate(32, mask=ImageOps.expand(card, 30, "white"), seed=1) == clean


def test_a_white_shape_on_black_gets_a_warning_and_no_other_does(recwarn):
    generate(32, mask=boot())
    generate(32, mask=boot(), invert_mask=True)
    generate(32, mask=ImageOps.invert(boot()), invert_mask=True)
    assert not recwarn
    with pytest.warns(
        UserWarning, match="background is filled; to fill the shape, use invert_mask"
    ):
        generate(32, mask=ImageOps.invert(boot()))


def test_pixels_can_be_cells_with_nothing_cropped():
    cells = np.pad(np.tri(7, 9, 2, bool), ((1, 2), (3, 0)))
    Image.fromarray(~cells).save("art.png")
    assert np.array_equal(generate(mask="art.png", mask_pixels=True).mask, cells)
    with pytest.raises(KuwindaError, match="mask_pixels would do nothing when mask is star"):
        generate(mask="star", mask_pixels=True)


def test_a_line_drawing_is_filled_in():
    image = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(image).ellipse((10, 10, 390, 390), outline=0, width=3)
    with pytest.warns(UserWarning, match="filled in"):
        assert generate(30, mask=image).mask.mean() == pytest.approx(np.pi / 4, abs=0.02)


def test_inverting_a_negative_gives_the_clean_maze(clean):
    ImageOps.invert(boot()).save("negative.png")
    assert generate(32, mask="negative.png", invert_mask=True, seed=1) == clean


def test_pictures_that_cannot_be_used_are_named_with_the_cause():
    boot().save("whole.png")
    data = Path("whole.png").read_bytes()
    Path("cut.png").write_bytes(data[: len(data) // 2])
    Path("prose.png").write_text("Dear reader")
    Image.new("L", (50, 50), 255).save("blank.png")
    header = b"IHDR" + struct.pack(">II", 20000, 20000) + data[24:29]
    Path("vast.png").write_bytes(
        data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    )
    Path("art.svg").write_text('<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>')
    Path("IMG_1").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    with Image.open("cut.png") as cut, pytest.raises(KuwindaError, match="is a damaged picture"):
        generate(20, mask=cut)
    for name, message in {
        "art.svg": "art.svg is in SVG format, which cannot be read; save it as PNG, JPEG",
        "IMG_1": "IMG_1 is in HEIC format",
        "cut.png": "cut.png is a damaged picture",
        "prose.png": "prose.png is not a PNG",
        "blank.png": "blank.png has no dark area",
        "vast.png": "limit is 120,000,000 pixels",
        "absent.png": "cannot read absent.png: no such file",
        "hart": "mask must be circle, heart",
    }.items():
        with pytest.raises(KuwindaError, match=message):
            generate(20, mask=name)
