"""`--help` fits a screen, and `--help-all` has the rest."""

import re

import click
import pytest
from click.testing import CliRunner

from kuwinda.cli import COMMANDS, kuwinda


def help_of(*arguments):
    result = CliRunner().invoke(kuwinda, arguments, terminal_width=78)
    assert result.exit_code == 0
    return result.output


def listed(text):
    return re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)(?: [^a-z]| \S+\||$)", text)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_fits_a_screen_and_leads_to_every_flag(name):
    text = help_of(name, "--help")
    assert len(text.splitlines()) <= 40
    examples = text.partition("Examples:")[2].partition("Options:")[0]
    assert {*re.findall(r"--[a-z-]+", examples)} <= {*listed(text)}
    command = kuwinda.get_command(click.Context(kuwinda), name)
    every = {opt for flag in command.params for opt in flag.opts if opt.startswith("--")}
    if more := re.search(f"For (\\d+) more, run: kuwinda {name} --help-all", text):
        first, text = listed(text), help_of(name, "--help-all")
        assert len(first) + int(more[1]) == len(listed(text))
    assert {*listed(text)} - {"--help"} == every - {"--help-all"}


def test_no_commands_summary_is_cut_short():
    assert "..." not in help_of("--help").partition("Commands:")[2]


@pytest.mark.parametrize("name", ["make", "book"])
def test_the_full_help_has_the_common_flags_first_and_the_hunting_rules_together(name):
    sections = re.findall(r"(?m)^(\w.*):\n((?:  .*\n)+)", help_of(name, "--help-all"))
    flags = {title: listed(text) for title, text in sections}
    assert next(iter(flags)) == "Common options"
    assert {"--output", "--level", "--seed", "--count"} <= {*flags["Common options"]}
    assert flags["Hunting rules"] == ["--hunt", "--hunt-chance", "--max-walk"]
    assert max(map(len, flags.values())) <= 15
