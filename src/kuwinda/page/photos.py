"""A photo's maze. The photo is a request's body, so that it is in no address and no log."""

import base64
from typing import Any

from ..drawing.look import make_look
from ..drawing.photo.paper import spaces_on
from ..errors import KuwindaError
from ..masks.file_types import PNG_ADDRESS
from ..recipes.options import LOOK
from ..recipes.photos import Spaces, photo_width
from ..recipes.schema import options_in


def photo_in(upload: bytes | None) -> str:
    """A request's body as a value of `photo`."""
    if not upload:
        raise KuwindaError("send the photo as the body of the request", "photo")
    return PNG_ADDRESS + base64.b64encode(upload).decode()


def spaces_for(given: dict[str, Any]) -> Spaces:
    return spaces_on(make_look(options_in(LOOK, given)))


def finest_width(given: dict[str, Any], upload: bytes | None) -> int:
    """The width at which the photo is as fine as the paper allows."""
    from ..masks.photo.tones import read_grey

    grey, grid = read_grey(photo_in(upload)), given.get("grid", "voronoi")
    return max(photo_width(grey, grid, room) for room in spaces_for(given))
