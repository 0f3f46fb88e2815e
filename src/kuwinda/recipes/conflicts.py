"""Rules for when an option would do nothing, as plain data that the page can read too."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..messages import Chosen, Message, Name, or_list


class Without(NamedTuple):
    """The option conflicts unless one of these options is given."""

    options: tuple[str, ...]

    def holds(self, values: Mapping[str, Any]) -> bool:
        return all(values.get(option) is None for option in self.options)

    def reason(self, name: str, values: Mapping[str, Any]) -> Message:
        needed = or_list(map(Name, self.options))
        return Message("{name} would do nothing without {needed}", name=Name(name), needed=needed)


class With(NamedTuple):
    """The option conflicts with these choices of another or, with none listed, with any value."""

    option: str
    choices: tuple[str, ...] = ()
    why: Message | None = None  # said in place of the usual sentence

    def holds(self, values: Mapping[str, Any]) -> bool:
        value = values.get(self.option)
        if self.choices:
            return isinstance(value, str) and value in self.choices
        return value is not None

    def reason(self, name: str, values: Mapping[str, Any]) -> Message:
        names = {"name": Name(name), "other": Name(self.option)}
        if self.why:
            return self.why
        if not self.choices:
            return Message("{name} would do nothing with {other}", **names)
        choice = Chosen(values[self.option])
        return Message("{name} would do nothing when {other} is {choice}", choice=choice, **names)


Conflict = With | Without
