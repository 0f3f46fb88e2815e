"""A message is a template and its values. Whoever shows it words it, in their own terms."""

import re
from collections.abc import Iterable
from typing import Any

FIELD = re.compile(r"`(?P<option>[a-z_]+)`|\{(?P<value>\w+)(?::(?P<spec>[^}]*))?\}")


class Name(str):
    """An option's name, as a value in a message."""


class Chosen(str):
    """One of an option's choices, as a value in a message."""


class Message:
    """The text of an error or a warning, as a template and its values.

    In a template, `max_walk` in backticks is an option, and {size} is one of the values.

    A semicolon leads from the cause to each piece of advice. Advice is left out wherever an option
    that it names is not on offer.

    >>> str(Message("{count:,} is too many; lower `max_walk`", count=5000))
    '5,000 is too many; lower max_walk'
    """

    useless: tuple[str, ...] = ()  # options that are on offer, but cannot help here

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template, self.values = template, values

    def advising(self, advice: "Message") -> "Message":
        return Message("{cause}; {advice}", cause=self, advice=advice)

    def not_advising(self, *options: str) -> "Message":
        """This message without any advice that names one of the options."""
        values = {
            name: value.not_advising(*options) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        message = Message(self.template, **values)
        message.useless = options
        return message

    def __str__(self) -> str:
        return Wording().word(self)


def or_list(items: Iterable[Any]) -> Message:
    """List things as a sentence does.

    >>> print(or_list(["rows", "columns", "random"]))
    rows, columns or random
    """
    *others, last = items
    if not others:
        return Message("{only}", only=last)
    return Message("{others} or {last}", others=others, last=last)


def quoted(value: object) -> str:
    """A user's value, short and on one line, to quote in a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of over 38 digits"
    text = " ".join(repr(value).split("\n"))
    return text if len(text) <= 60 else f"{text[:57]}..."


class Wording:
    """Turns a `Message` into text, in Python's terms. The command and the page have subclasses."""

    def offers(self, option: str) -> bool:
        return True

    def option(self, name: str) -> str:
        return name

    def choice(self, name: str) -> str:
        return name

    def translate(self, template: str) -> str:
        return template

    def word(self, message: Message) -> str:
        cause, *advice = self.translate(message.template).split("; ")
        clauses = [cause, *(clause for clause in advice if self._can_follow(clause, message))]
        return FIELD.sub(lambda field: self._fill(field, message), "; ".join(clauses))

    def _can_follow(self, advice: str, message: Message) -> bool:
        for value in (_content(field, message) for field in FIELD.finditer(advice)):
            if isinstance(value, Name) and (value in message.useless or not self.offers(value)):
                return False
            if isinstance(value, Message) and not self._can_follow(value.template, value):
                return False
        return True

    def _fill(self, field: re.Match[str], message: Message) -> str:
        spec = field["spec"] if field["value"] in message.values else None
        return self._text(_content(field, message), spec or "")

    def _text(self, value: Any, spec: str = "") -> str:
        match value:
            case Message():
                return self.word(value)
            case Name():
                return self.option(str(value))
            case Chosen():
                return self.choice(str(value))
            case list():
                return ", ".join(map(self._text, value))
        return format(value, spec)


def _content(field: re.Match[str], message: Message) -> Any:
    """The value that fills a template's field.

    A field with no value stands for itself, as {n} does in advice about file names.
    """
    if field["option"]:
        return Name(field["option"])
    return message.values.get(field["value"], field[0])
