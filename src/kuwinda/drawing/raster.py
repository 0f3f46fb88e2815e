"""Paints a drawing as pixels: with a palette if it has two colours, or else in strips of rows."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from ..grids.grid import ByteArray, FloatArray
from ..recipes.colors import Rgba
from .compose import Drawing, pixel_size
from .coverage import BitField, FlatLayer, flatten
from .layers import Item, Label, Layer, Picture
from .look import Look
from .strokes import Strokes

STRIP_PIXELS = 2**21  # in full colour, only so many are held at a time


class Ink(NamedTuple):
    """Consecutive layers that share a colour, and their bits of each pixel's byte."""

    color: Rgba
    field: BitField
    layers: Sequence[Layer]


class Raster:
    """Paints a drawing at the look's resolution."""

    def __init__(self, drawing: Drawing, look: Look) -> None:
        self.size, self._background = pixel_size(drawing.frame, look), look.background
        self._zoom = look.making.dpi / 96
        self._cell = drawing.cell * self._zoom
        self._origin: FloatArray = np.array(drawing.frame[2:]) * self._zoom
        self._items = [*_without_labels(drawing.layers, look)]

    def with_palette(self) -> Image.Image | None:
        """Return the picture at a byte a pixel, which compresses faster, if two inks will do."""
        if not (inks := _two_inks(self._items)):
            return None
        pixels = np.zeros(self.size[::-1], np.uint8)
        for ink in inks:
            for layer in ink.layers:
                self._flat(layer).paint(pixels, ink.field)
        image = Image.frombuffer("P", self.size, pixels, "raw", "P", 0, 1)
        palette = _palette(self._background, inks)
        image.putpalette(palette[:, :3].tobytes())
        if palette[:, 3].min() < 255:
            image.info["transparency"] = palette[:, 3].tobytes()
        return image

    def strips(self) -> Iterator[ByteArray]:
        """Yield the picture's rows from the top: RGB, or RGBA if the background is not opaque."""
        width, height = self.size
        strip_height = max(1, STRIP_PIXELS // width)
        items = [
            item if isinstance(item, Picture) else self._flat_and_stored(item)
            for item in self._items
        ]
        for top in range(0, height, strip_height):
            strip = Image.new("RGBA", (width, min(strip_height, height - top)), self._background)
            for item in items:
                if isinstance(item, Picture):
                    self._paste_picture(strip, top, item)
                else:
                    self._paste_layer(strip, top, item)
            yield np.asarray(strip.convert("RGB") if self._background[3] == 255 else strip)

    def _flat(self, layer: Layer) -> FlatLayer:
        return flatten(layer, self._cell, self._origin, self._zoom)

    def _flat_and_stored(self, layer: Layer) -> FlatLayer:
        flat = self._flat(layer)
        lines = [each for each in flat.lines if len(each)]
        ends = np.reshape(
            [end(each.reshape(-1, 2), 0) for each in lines for end in (np.min, np.max)], (-1, 2)
        )
        corners = ends.min(axis=0, initial=np.inf), ends.max(axis=0, initial=-np.inf)
        return flat._replace(
            lines=lines, corners=corners + (flat.width + 2) * np.array([[-1], [1]])
        )

    def _paste_layer(self, strip: Image.Image, top: int, flat: FlatLayer) -> None:
        """Paint only the box that a layer reaches, since a scene has a thousand small ones."""
        corners, color = np.clip(flat.corners - (0, top), 0, strip.size), flat.layer.color
        (left, upper), (right, lower) = corners.astype(int).tolist()
        if left >= right or upper >= lower:
            return
        pixels = np.zeros((lower - upper, right - left), np.uint8)
        flat.paint(pixels, BitField(), (left, top + upper))
        cover = Image.fromarray(pixels)
        if self._background[3] == color[3] == 255:
            strip.paste(color, (left, upper), cover)
        else:
            sheet = Image.new("RGBA", cover.size, color)
            sheet.putalpha(ImageChops.multiply(cover, sheet.getchannel("A")))
            strip.alpha_composite(sheet, (left, upper))

    def _paste_picture(self, strip: Image.Image, top: int, picture: Picture) -> None:
        corner, size = (
            complex(*self._origin) + picture.corner * self._cell,
            picture.size * self._cell,
        )
        x, y = round(corner.real), round(corner.imag) - top
        width, height = max(1, round(size.real)), max(1, round(size.imag))
        first, last = max(0, -y), min(height, strip.height - y)  # its rows that are in the strip
        if first < last:
            across, down = picture.image.size
            box = 0, first * down / height, across, last * down / height
            image = Image.fromarray(picture.image.pixels)
            part = image.resize((width, last - first), Image.Resampling.LANCZOS, box)
            strip.alpha_composite(part, (x, y + first))


def _without_labels(items: Sequence[Item], look: Look) -> Iterator[Layer | Picture]:
    """Turn labels into outlines. A run is one layer, as each costs a pass over the pixels."""
    for color, run in groupby(items, lambda item: isinstance(item, Label) and item.color):
        layers = [_label_as_layer(item, look) if isinstance(item, Label) else item for item in run]
        shapes = [shape for item in layers if isinstance(item, Layer) for shape in item.shapes]
        if not color:
            yield from layers
        elif shapes:
            yield Layer(layers[0].role, [Strokes.concatenate(shapes)], color, fill="nonzero")


def _label_as_layer(label: Label, look: Look) -> Layer:
    from ..fonts import face_for, require_characters
    from .glyph_polygons import shaper_for, text_outlines, text_width

    text, line = label.paragraph or label.text, label.span
    font = face_for(text, look.font, label.is_bold)
    require_characters(font, text, "caption", "font")
    shaper = shaper_for(font)
    left = label.anchor - (not label.is_left) * label.size * text_width(text, shaper, line) / 2
    outlines = [left + label.size * outline for outline in text_outlines(text, shaper, line)]
    return Layer(
        label.role, [Strokes.through(outlines)] * bool(outlines), label.color, fill="nonzero"
    )


def _two_inks(items: Sequence[Layer | Picture]) -> list[Ink] | None:
    """Return the lower ink and the upper, or None if the layers need more than two."""
    layers = [item for item in items if isinstance(item, Layer)]
    runs = [(color, [*run]) for color, run in groupby(layers, lambda layer: layer.color)]
    if len(layers) < len(items) or len(runs) > 2:
        return None
    is_sharp = [all(layer.square for layer in run) for _, run in runs]
    inks, shift = [], 0
    for (color, run), sharp in zip(runs, is_sharp, strict=True):
        bits = 1 if sharp else 3 if any(is_sharp) else 4
        inks.append(Ink(color, BitField(shift, bits), run))
        shift += bits
    return inks


def _palette(background: Rgba, inks: Sequence[Ink]) -> ByteArray:
    """Return the RGBA colour of each pixel value."""
    values = np.arange(1 << sum(ink.field.bits for ink in inks))
    covers = [
        (color, (values >> field.shift & field.full) / field.full) for color, field, _ in inks
    ]
    mixed = np.zeros((len(values), 4))  # with colours multiplied by alpha
    for color, cover in (background, np.ones(len(values))), *covers:
        alpha = cover[:, None] * color[3] / 255
        mixed = mixed * (1 - alpha) + alpha * [*color[:3], 255]
    clear = mixed[:, 3] == 0
    mixed[~clear, :3] *= 255 / mixed[~clear, 3:]
    mixed[clear, :3] = background[:3]  # for viewers that ignore transparency
    return mixed.round().astype(np.uint8)
