"""Messages in the command's terms."""

import click

from ..messages import Wording


class FlagWording(Wording):
    """Words messages for the command: an option is spelled as its flag, if there is one."""

    def __init__(self, command: click.Command | None) -> None:
        options = (p for p in (command.params if command else ()) if isinstance(p, click.Option))
        self.flags = {option.name: max(option.opts, key=len) for option in options}

    def offers(self, option: str) -> bool:
        return option in self.flags

    def option(self, name: str) -> str:
        return self.flags.get(name, name.replace("_", " "))
