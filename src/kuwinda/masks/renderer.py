"""The script that `rendering` runs: it reads an SVG or a PDF, and writes a picture, under limits.

Its arguments are the format, the seconds, the megabytes, the pixels, and then a PDF's page or
any margin for an SVG. It imports nothing of ours.
"""

import re
import struct
import sys
from contextlib import suppress
from xml.etree import ElementTree

DRAWN_WITHOUT_LINKS, DAMAGED, LOCKED = 10, 11, 12  # exit statuses
PNG_SIZE_OFFSET = 16  # of the width and the height in a PNG's header
LENGTH = re.compile(r"\s*(\d*\.?\d+)([a-z]*)\s*")  # not a percentage
EMBEDDED = re.compile(r"\s*data:image/(png|jpe?g|gif|webp)[;,]", re.IGNORECASE)
VALUE = r"(?:[^(),]|\([^()]*\))*+"  # such as rgb(0, 0, 0)
CSS_FUNCTION = re.compile(rf"(light-dark|var)\(({VALUE})(?:,({VALUE}))?\)")
CSS_VARIABLE = re.compile(r"(--[\w-]{1,99})\s*:([^;{}]{1,200})")


def limit(seconds: int, megabytes: int) -> None:
    """The parent keeps the time too. This limit ends a child whose parent was killed."""
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_CPU: seconds + 1,
            resource.RLIMIT_AS: megabytes * 2**20,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # it is lower already, or macOS has no such limit
                resource.setrlimit(kind, (most, most))


def drop_links(root: ElementTree.Element) -> bool:
    """Remove every reference that could lead to a file, and tell whether a picture had one."""
    dropped = False
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        for key, target in list(element.items()):
            # An <image> takes "#name" for a file, as does an <feImage> if nothing has that ID.
            is_inside = target.startswith("#") and tag not in ("image", "feImage")
            if key.rpartition("}")[2] == "href" and not (is_inside or EMBEDDED.match(target)):
                del element.attrib[key]
                dropped |= tag != "a"
    return dropped


def resolve_colors(root: ElementTree.Element) -> None:
    """Put plain values for CSS's light-dark() and var(), which draw.io writes and resvg drops."""
    stylesheets = [element for element in root.iter() if element.tag.rpartition("}")[2] == "style"]
    styles = [
        *(each.text or "" for each in stylesheets),
        *(each.get("style", "") for each in root.iter()),
    ]
    # The first of a name is for light mode, and a later one for dark.
    variables = dict(reversed(CSS_VARIABLE.findall(";".join(styles))))

    def plain(call: re.Match[str]) -> str:
        first = call[2].strip()
        return first if call[1] == "light-dark" else str(variables.get(first) or call[3] or "")

    def resolved(text: str) -> str:
        for _ in range(4):  # they may be nested
            text = CSS_FUNCTION.sub(plain, text)
        return text

    for element in root.iter():
        for key, value in element.items():
            if "var(" in value or "light-dark(" in value:
                element.set(key, resolved(value))
    for stylesheet in stylesheets:
        stylesheet.text = resolved(stylesheet.text or "")


def png_of(root: ElementTree.Element, pixels: int | None = None) -> bytes:
    import resvg_py

    svg = ElementTree.tostring(root, "unicode")
    return bytes(resvg_py.svg_to_bytes(svg, width=pixels, height=pixels, dpi=96))


def frame(root: ElementTree.Element, pixels: int, percent: int) -> None:
    """Show all of a drawing, and this much more beyond each of its sides."""
    box = root.get("viewBox") or f"0 0 {root.get('width')} {root.get('height')}"
    try:
        left, top, width, height = map(float, box.replace(",", " ").replace("px", "").split())
    except ValueError:  # it has other units or no size, so see what size resvg gives it
        if not percent:
            return
        left, top, width, height = 0, 0, *struct.unpack_from(">II", png_of(root), PNG_SIZE_OFFSET)
    x, y = width * percent / 100, height * percent / 100
    root.set("viewBox", f"{left - x} {top - y} {width + 2 * x} {height + 2 * y}")

    # resvg rounds the size to whole units before it zooms, which would crop a small drawing.
    lengths = [LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height")]
    size = [(float(length[1]), length[2]) for length in lengths if length]
    if len(size) < 2:
        size = [(width, ""), (height, "")]
    if 0 < (longest := max(size)[0]) < pixels:
        for side, (number, unit) in zip(("width", "height"), size, strict=True):
            root.set(side, f"{number * pixels / longest}{unit}")


def draw_svg(data: bytes, pixels: int, margin: int | None = None) -> int:
    """Write a PNG, and return the exit status."""
    try:
        root = ElementTree.fromstring(data.decode().lstrip())
        resolve_colors(root)
        had_links = drop_links(root)
        if margin is not None:
            frame(root, pixels, margin)
        png = png_of(root, pixels)
    except (ElementTree.ParseError, ValueError) as error:
        print(error, file=sys.stderr)
        return DAMAGED
    sys.stdout.buffer.write(png)
    return DRAWN_WITHOUT_LINKS if had_links else 0


def draw_pdf(data: bytes, pixels: int, index: int) -> int:
    """Write a line with the number of pages and then one page as a PPM, and return the status."""
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
        page = document[index]
        # PDFium rounds sizes up, so ask for a little less.
        image = page.render(scale=(pixels - 0.01) / max(page.get_size())).to_pil()
    except (pypdfium2.PdfiumError, ValueError) as error:
        print(error, file=sys.stderr)
        return LOCKED if re.search("password|security", str(error), re.IGNORECASE) else DAMAGED
    sys.stdout.buffer.write(b"%d\n" % len(document))
    sys.stdout.buffer.flush()  # Pillow may write past this buffer
    image.convert("RGB").save(sys.stdout.buffer, "PPM")
    return 0


def main(format: str, seconds: int, megabytes: int, *numbers: int) -> int:
    limit(seconds, megabytes)
    data = sys.stdin.buffer.read()
    return draw_pdf(data, *numbers) if format == "PDF" else draw_svg(data, *numbers)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])))
