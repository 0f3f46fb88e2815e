"""Where a guess would change the answer, reading stops and asks."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import KuwindaError
from ..grids import Cell
from ..messages import Message

if TYPE_CHECKING:
    from PIL import Image

MOST_PLACES = 9  # that a question lists


class Unclear(KuwindaError):
    """A file may mean several things, and the user must say which.

    `places` are the candidates for its ends, or where it is in doubt, as the file's own positions.
    """

    places: Sequence[Cell] = ()
    is_about_ends = False
    picture: "Image.Image | None" = None


class Rival(NamedTuple):
    """Another way to read a file, and what to ask if it gives another answer."""

    question: Message
    read: Callable[[], Any]  # gives a `Reading`, or raises


def unclear(cause: Message, places: Sequence[Cell] = ()) -> Unclear:
    error = Unclear(cause)
    error.places = places[:MOST_PLACES]
    return error


def which_ends(cause: Message, places: Sequence[Cell] = ()) -> Unclear:
    """Ask for the ends. The places are named as advice, which the page leaves out."""
    advice = (
        Message(
            "give the two that you mean as `start_at` and `finish_at`, such as two of {places}",
            places=[f"#{n} at {row},{column}" for n, (row, column) in enumerate(places, 1)][
                :MOST_PLACES
            ],
        )
        if len(places) > 1
        else Message("give the ends as `start_at` and `finish_at`")
    )
    error = unclear(cause.advising(advice), places)
    error.is_about_ends = True
    return error


def doubtful_wall(cause: Message, places: Sequence[Cell]) -> Unclear:
    """Ask for a better picture."""
    advice = Message("mend that place in the picture, or take a sharper one from straight above")
    return unclear(cause.advising(advice), places)


CHOICE_OF_ENDS = Message("its gaps and marks leave a choice of ends")
NO_ENDS = Message("it does not show both of its ends")
SEVERAL_MAZES = Message("it shows more than one maze")
SECOND_WAY = Message("there is a second way, so a wall may be hidden or broken")
WEAVE = Message(
    "its passages seem to cross over and under, as in a weave, and crossings cannot be read; "
    "for a weave of ours, give its ID or its .json file"
)
CROSSING = Message("the way crosses a line that may be a wall")
OPEN_SIDE = Message("its outer wall cannot be followed all the way round")
