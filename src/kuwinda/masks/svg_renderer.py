"""The script that `rendering` runs: it reads an SVG, and writes a PNG, under limits.

Its arguments are the pixels, the seconds and the megabytes. It imports nothing of ours.
"""

import re
import sys
from contextlib import suppress
from xml.etree import ElementTree

DRAWN_WITHOUT_LINKS, DAMAGED = 10, 11  # exit statuses
EMBEDDED = re.compile(r"\s*data:image/(png|jpe?g|gif|webp)[;,]", re.IGNORECASE)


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


def main(pixels: int, seconds: int, megabytes: int) -> int:
    limit(seconds, megabytes)
    import resvg_py

    try:
        root = ElementTree.fromstring(sys.stdin.buffer.read().decode().lstrip())
        had_links = drop_links(root)
        svg = ElementTree.tostring(root, "unicode")
        png = resvg_py.svg_to_bytes(svg, width=pixels, height=pixels, dpi=96)
    except (ElementTree.ParseError, ValueError) as error:
        print(error, file=sys.stderr)
        return DAMAGED
    sys.stdout.buffer.write(bytes(png))
    return DRAWN_WITHOUT_LINKS if had_links else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
