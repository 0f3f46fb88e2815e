"""Refuses our own drawings that would be misread: seams look like doors, and bridges like walls."""

import re

from ..errors import KuwindaError
from .own_marks import SEAM_MARKS
from .questions import WEAVE, Unclear

WRAPPED_ID = re.compile(rb"-(?:wrap_sides|wrap_both|gcube)\b")
WOVEN_ID = re.compile(rb"\d-\d+(-\w+){0,20}-weave_\d")
TOP_WALL = re.compile(r"(?:.(?:---|───| [ ↑^] ))+.")
ROW_WITH_SEAM = re.compile(r"[←<](?: [ •*SF] [ •*│|])+ [ •*SF] [→>]")


def refuse_wrapped_picture(data: bytes) -> None:
    """Refuse an SVG, a PDF or a PNG that has the ID of a maze that wraps or weaves."""
    if b"-weave_" in data and WOVEN_ID.search(data):
        raise Unclear(WEAVE)
    if WRAPPED_ID.search(data):
        raise _refusal()


def refuse_wrapped_text(lines: list[str]) -> None:
    """Refuse text that has arrows out of a row at both ends, or out of a column."""
    drawn = [line.strip() for line in lines if line.strip()] or [""]
    columns = set(zip(drawn[0][2::4], drawn[-1][2::4], strict=False))
    has_top_wall = TOP_WALL.fullmatch(drawn[0])
    leaves_top = has_top_wall and any((marks[0], marks[2]) in columns for marks in SEAM_MARKS)
    if leaves_top or any(map(ROW_WITH_SEAM.fullmatch, drawn)):
        raise _refusal()


def _refusal() -> KuwindaError:
    return KuwindaError(
        "it shows a maze that wraps round, which cannot be read back; use its ID or its JSON"
    )
