"""SVG: the walls as a few long paths, in whole numbers that one transform scales."""

from collections.abc import Iterator

import numpy as np

from ..analysis.layout import Layout
from ..drawing.compose import Drawing, make_drawing
from ..drawing.layers import Label, Layer, Picture
from ..drawing.look import Look, hex_code
from ..drawing.numerals import number, records, word
from ..drawing.strokes import Strokes
from ..recipes.colors import Rgba
from ..recipes.lengths import PIXELS_PER

FONT_FAMILY = 'font-family="Noto Sans, Arial, sans-serif"'
UNITS_PER_CELL = 1000  # where corners are not at whole cells


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    return document(make_drawing(layout, look), layout.id_to_show(look.solution), look)


def document(drawing: Drawing, name: str | None, look: Look) -> Iterator[bytes]:
    sizes = drawing.frame
    width, height, left, top = (f"{round(length, 4):.10g}" for length in sizes)
    size = f'width="{width}" height="{height}"'
    # With no unit, one program takes 72 to the inch and another 96.
    across, down = (
        f"{round(length / PIXELS_PER[look.making.unit], 5):.10g}{look.making.unit}"
        for length in sizes[:2]
    )
    on_paper = size if look.making.unit == "px" else f'width="{across}" height="{down}"'
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" {on_paper} viewBox="0 0 {width} {height}" '
        'role="img" aria-label="Maze">\n'
    ).encode()
    if name:
        yield f"<desc>{name}</desc>\n".encode()
    if look.background[3]:
        yield f"<rect {size} {paint_attributes('fill', look.background)}/>\n".encode()

    for item in drawing.layers:
        if isinstance(item, Layer):
            yield from layer_group(item, drawing.cell, f"{left} {top}")
        else:
            yield _element(item, drawing.cell, complex(*sizes[2:])).encode()
    yield b"</svg>\n"


def layer_group(layer: Layer, cell: float, origin: str) -> Iterator[bytes]:
    """Yield a layer as a group, scaled to this cell size and moved to `origin`."""
    units = 1 if layer.square else UNITS_PER_CELL
    style = paint_attributes("fill", layer.color)
    if not layer.fill:
        cap, join = ("square", "miter") if layer.square else ("round", "round")
        style = (
            f'fill="none" {paint_attributes("stroke", layer.color)} '
            f'stroke-width="{layer.width / cell * units:.6g}" '
            f'stroke-linecap="{cap}" stroke-linejoin="{join}"'
        )
    place = f"translate({origin}) scale({cell / units:.10g})"
    yield f'<g class="{layer.role}" transform="{place}" {style}>\n'.encode()
    for shape in layer.shapes:
        if layer.fill:
            holes = b' fill-rule="evenodd"' if layer.fill == "evenodd" else b""
            yield b'<path d="%sz"%s/>\n' % (path_data(shape, units), holes)
        else:
            for batch in shape.batches(2**13):  # XML readers refuse a very long attribute
                yield b'<path d="%s"/>\n' % path_data(batch, units)
    yield b"</g>\n"


def _element(item: Label | Picture, cell: float, origin: complex) -> str:
    from ..fonts.bidi import paragraph_level

    at = origin + cell * (item.anchor if isinstance(item, Label) else item.corner)
    place = f'class="{item.role}" x="{at.real:.6g}" y="{at.imag:.6g}"'
    if isinstance(item, Label):
        fill = paint_attributes("fill", item.color)
        is_from_right = paragraph_level(item.paragraph)
        side = "middle" if not item.is_left else "end" if is_from_right else "start"
        style = FONT_FAMILY + ' font-weight="bold"' * item.is_bold
        style += f' text-anchor="{side}" font-size="{item.size * cell:.5g}" {fill}'
        style += ' direction="rtl"' * is_from_right
        return f"<text {place} {style}>{escape_text(item.text)}</text>\n"
    size = f'width="{item.size.real * cell:.6g}" height="{item.size.imag * cell:.6g}"'
    return f'<image {place} {size} href="{item.image.address()}"/>\n'


def escape_text(text: str) -> str:
    """Return a text as XML, without the characters that XML cannot hold."""
    from html import escape

    return escape("".join(c for c in text if c >= " " and c not in "\ufffe\uffff"))


def paint_attributes(attribute: str, color: Rgba) -> str:
    opacity = f' opacity="{color[3] / 255:.3g}"' if color[3] < 255 else ""
    return f'{attribute}="{hex_code(color)}"{opacity}'


def path_data(strokes: Strokes, units: int) -> bytes:
    """Return strokes as an SVG path. Each starts at an absolute point, then moves are relative."""
    x, y = np.rint(strokes.points.T * units).astype(np.int64, order="C")
    drawn = strokes.drawn
    x[1:] -= x[:-1] * drawn[1:]
    y[1:] -= y[:-1] * drawn[1:]
    arc = np.zeros_like(drawn) if strokes.bends is None else drawn & (strokes.bends != 0)
    level = drawn & ~arc & (y == 0)
    upright = drawn & ~arc & ~level & (x == 0)
    command = np.select([~drawn, arc, level, upright], list(b"Mahv"), ord("l")).astype(np.uint8)
    fields = [command[:, None]]
    if strokes.bends is not None:
        radius = number(np.rint(abs(strokes.bends) * units).astype(np.int64), arc)
        fields += [radius, word(b" ", arc), radius, word(b" 0 0 ", arc)]
        fields += [number((strokes.bends > 0).view(np.int8), arc), word(b" ", arc)]
    return records([*fields, number(x, ~upright), word(b" ", ~level & ~upright), number(y, ~level)])
