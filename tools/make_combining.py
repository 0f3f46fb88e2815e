"""Writes the table in docs/combining.md from the options' needs. Run it after changing one."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kuwinda.messages import Wording
from kuwinda.recipes.needs import Need
from kuwinda.recipes.options import LOOK, PYTHON_ONLY, RECIPE, SIZE

TARGET = Path(__file__).parents[1] / "docs/combining.md"
HEADER = "| Option | Is refused | Because |\n|---|---|---|\n"
OWN = {"function": "your own function", "graph": "your own graph"}


class Markdown(Wording):
    def option(self, name: str) -> str:
        return f"`{name}`"


def either(words: Iterable[str]) -> str:
    *others, last = (OWN.get(word, f"`{word}`") for word in words)
    return f"{', '.join(others)} or {last}" if others else last


def cases(need: Need) -> Iterator[str]:
    if need.wanted:
        yield f"without {either(need.wanted)}"
    if given := [option for option, choices in need.barred.items() if not choices]:
        yield f"with {either(given)}"
    for option, choices in need.barred.items():
        if choices:
            yield f"when `{option}` is {either(choices) if len(choices) < 9 else 'a built-in one'}"


def table() -> str:
    """One row for each need, with all the options that have it."""
    rows: dict[tuple[str, str], list[str]] = {}
    for name, option in {**SIZE, **RECIPE, **PYTHON_ONLY, **LOOK}.items():
        for need in option.needs:
            why = Markdown().word(need.why) if need.why else "it would do nothing"
            subject = f"`{name}` {either(need.when)}" if need.when else f"`{name}`"
            if when := "; ".join(cases(need)):
                rows.setdefault((when, why), []).append(subject)
    lines = (f"| {', '.join(names)} | {when} | {why} |\n" for (when, why), names in rows.items())
    return HEADER + "".join(lines)


if __name__ == "__main__":
    introduction = TARGET.read_text("utf-8").partition(HEADER)[0]
    TARGET.write_text(introduction + table(), "utf-8", newline="\n")
