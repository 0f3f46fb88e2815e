"""What an option asks of the others, as plain data that the page and the docs read too."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from ..messages import Chosen, Message, Name, or_list

OWN_FUNCTION = "function"  # stands among an option's choices for any function of the user's


def choice_of(value: Any) -> Any:
    """The choice that a value counts as. A user's graph has the `name` of its grid."""
    return OWN_FUNCTION if callable(value) else getattr(value, "name", value)


class Need(NamedTuple):
    """Something without which an option is impossible, or would do nothing.

    >>> need = Need.none_of("level", grid=("polar",))
    >>> print(need.refusal("braid", {"braid": 0.5, "grid": "polar"}))
    braid would do nothing when grid is polar
    """

    wanted: tuple[str, ...]  # options of which one must be given
    barred: Mapping[str, tuple[str, ...]]  # options' choices that rule it out, or () for any
    why: Message | None = None  # what makes it impossible, where it would not just do nothing
    when: tuple[str, ...] = ()  # the choices of its own option that have this need, or () for all

    @classmethod
    def one_of(cls, *options: str, why: Message | None = None) -> Self:
        return cls(options, {}, why)

    @classmethod
    def none_of(cls, *options: str, why: Message | None = None, **choices: tuple[str, ...]) -> Self:
        return cls((), {**choices, **dict.fromkeys(options, ())}, why)

    def only_for(self, *choices: str) -> Self:
        return self._replace(when=choices)

    def refusal(self, name: str, values: Mapping[str, Any]) -> Message | None:
        """Say why the option of this name cannot be had with these values, if it cannot."""
        if self.when and choice_of(values[name]) not in self.when:
            return None
        subject = Chosen(choice_of(values[name])) if self.when else Name(name)
        if not (lack := self._lack(values)):
            return None
        if self.why:
            return Message(
                "{name} cannot be used {lack}: {why}", name=subject, lack=lack, why=self.why
            )
        return Message("{name} would do nothing {lack}", name=subject, lack=lack)

    def _lack(self, values: Mapping[str, Any]) -> Message | None:
        if self.wanted and all(values.get(option) is None for option in self.wanted):
            return Message("without {needed}", needed=or_list(map(Name, self.wanted)))
        for option, choices in self.barred.items():
            if not choices and values.get(option) is not None:
                return Message("with {other}", other=Name(option))
            choice = choice_of(values.get(option))
            if isinstance(choice, str | int) and (choice := str(choice)) in choices:
                return Message(
                    "when {other} is {choice}", other=Name(option), choice=Chosen(choice)
                )
        return None
