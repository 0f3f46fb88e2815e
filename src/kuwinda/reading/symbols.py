"""Decides what the symbols in a table stand for: wall, floor, the start and the goals."""

import re
from collections.abc import Iterable, Mapping, Sequence, Sized
from statistics import mode
from typing import Any, NamedTuple

import numpy as np

from ..errors import KuwindaError, warn
from ..grids.grid import BoolArray, IntArray
from ..messages import Message, or_list, quoted
from .found import MarkedEnds, Reading, label_components, touching
from .painted import painted_symbols
from .questions import Rival, Unclear, which_ends
from .tile_grid import (
    Tiles,
    fit_tiles,
    has_cells_at_odd_tiles,
    has_outer_wall,
    narrow_corridors,
    open_edge_fraction,
)
from .tiles import read_tiles


def _in_any_case(*words: str) -> set[str]:
    return {spelling for word in words for spelling in (word, word.title(), word.upper())}


STARTS = {*"Ssr🟩🟢🐭🐁"} | _in_any_case("start", "entrance")
GOALS = {*"EFGefg🟥🔴🏁🚩🧀"} | _in_any_case("goal", "finish", "end", "exit")
PAIRS = ("A", "B"), ("a", "b"), ("2", "3")  # marks only when both are there
# Whole sets of symbols that benchmarks use: the wall, the floor, the start and the finish.
LEGENDS = ("X", "O", "*", "#"), ("H", "F", "S", "G")
LINES = {*"|-"}  # together, they are wall
HEX_BYTE = re.compile(r"0x[0-9a-f]{1,2}", re.IGNORECASE)
# How surely a symbol is wall, or floor.
WALL_WEIGHTS = {
    **dict.fromkeys([*"#█▓■🧱", *_in_any_case("wall")], 5),
    **dict.fromkeys([*"1Xx@%W▒⬛", "dark"], 1.5),
    **dict.fromkeys("*+", 0.5),
    **dict.fromkeys([*"_-o░□", "-1"], -1),
    **dict.fromkeys(".·•", -3),
    " ": -9,
}
FLOORS = {*" .·•*+o░□0", "-1", "dark", "light"}  # as a third symbol: floor, or a path on it
BLANKS = {*" .0", "-1", "dark", "light"}  # which mark nothing
MOST_MARKS = 9  # of one symbol; more are a texture, or a drawn solution


class SymbolTable(NamedTuple):
    """A table of tiles, each held as the index of the symbol that the file has there."""

    codes: Any  # for each tile, its index in `symbols`
    symbols: Sequence[str]
    lines: Sequence[int] | None = None  # each row's line in a text file
    is_art: bool = False  # characters, among which any stray one is only decoration

    def where(self, symbols: Iterable[str]) -> BoolArray:
        wanted = set(symbols)
        return np.asarray(np.array([symbol in wanted for symbol in self.symbols])[self.codes])

    def counts(self) -> dict[str, int]:
        """Count each symbol that occurs, the commonest first."""
        if len(self.symbols) > 8:
            totals = np.bincount(self.codes.ravel(), minlength=len(self.symbols)).tolist()
        else:  # bincount would widen every code to eight bytes
            totals = [np.count_nonzero(self.codes == code) for code in range(len(self.symbols))]
        counts: dict[str, int] = {}
        for symbol, total in zip(self.symbols, totals, strict=True):
            counts[symbol] = counts.get(symbol, 0) + int(total)
        return {s: counts[s] for s in sorted(counts, key=lambda s: -counts[s]) if counts[s]}

    def first_of(self, symbols: Iterable[str]) -> tuple[Message, str]:
        """The name of the first place that has one of these symbols, and the symbol there."""
        place = divmod(int(self.where(symbols).argmax()), self.codes.shape[1])
        return self.name(place), self.symbols[self.codes[place]]

    def name(self, place: Sequence[int]) -> Message:
        row, column = map(int, place)
        if self.lines is None:
            return Message("tile {tile}", tile=(row, column))
        return Message("line {line}, column {column}", line=self.lines[row], column=column + 1)


def symbol_of(value: object) -> str:
    """One spelling for each value, however a spreadsheet or an array held it."""
    text = str(value).strip().lstrip("='").strip("\"'").strip() or str(value).strip("\"'")[:1]
    if HEX_BYTE.fullmatch(text):
        return str(int(text, 16))
    try:
        number = float({"true": "1", "false": "0"}.get(text.lower(), text.replace(",", ".")))
    except ValueError:
        return text
    return str(int(number)) if number.is_integer() else str(number)


def require_one_length(rows: Mapping[int, Sized], skipped: int = 0) -> None:
    """Refuse rows, given by line, of unequal length. `skipped` first fields are no tiles."""
    usual = mode(map(len, rows.values()))
    for line in (line for line, row in rows.items() if len(row) != usual):
        raise KuwindaError(
            "line {line} has {count} tiles, but line {first} has {usual}",
            line=line,
            count=len(rows[line]) - skipped,
            first=next(line for line, row in rows.items() if len(row) == usual),
            usual=usual - skipped,
        )


def read_symbols(table: SymbolTable, walls: str | None, marks: MarkedEnds | None = None) -> Reading:
    """Read a maze from a table of symbols.

    `walls` names the wall or is "auto". With None it is 1, and no margin is cut.
    """
    counts = table.counts()
    named = walls not in (None, "auto")
    if legend := _legend(counts):
        wall_symbol, _, start, finish = legend
        marks = marks or _marks(table, {start}, {finish})
        if not named:
            return read_tiles(Tiles.whole(~table.where({wall_symbol})), marks)
    painted = (
        set() if named or "-1" in counts else painted_symbols(table.codes, [*table.symbols], counts)
    )
    counts = {symbol: count for symbol, count in counts.items() if symbol not in painted}
    starts, goals = _mark_symbols(counts, walls)
    plain = [symbol for symbol in counts if symbol not in starts | goals]
    if not (named or table.is_art or "-1" in plain):
        _refuse_unknown_symbols(
            table, plain, ["0", "1"] if walls is None and _has_digit(plain) else plain[:2]
        )
    marks = marks or _marks(table, starts, goals)
    if walls is None and {*plain} <= {"0", "1"}:
        return _read_zeros_and_ones(table, plain, marks)

    def read(wall: set[str]) -> Reading:
        floors = [symbol for symbol in plain if symbol not in wall]
        rare = {each for each in floors[1:] if counts[each] <= MOST_MARKS and each not in BLANKS}
        others = [(row, column) for row, column in np.argwhere(table.where(rare)).tolist()]
        found, tiles = marks._replace(others=others), Tiles.whole(~table.where(wall))
        is_exact = named and not table.is_art
        reading = read_tiles(
            narrow_corridors(tiles) if is_exact else fit_tiles(tiles, marks), found
        )
        if question := reading.unsure_ends:
            cause = Message("any {symbols} in it may be an end", symbols=_listed(rare))
            return reading._replace(unsure_ends=lambda: which_ends(cause, question().places))
        return reading

    if named:
        return read(_named_wall_symbols(plain, walls or ""))
    wall, other = _guess_wall_symbols(table, plain, marks)
    floors = [symbol for symbol in plain if symbol not in wall]
    # What may be water or a trap. The floor proper is a dot, or else the commonest symbol.
    strays = {*floors[0 if "." in {*floors, *painted} else 1 :], *painted} - FLOORS
    reading, rivals = read(wall), []
    for place in reading.positions(np.array(reading.layout.ends or (), int).reshape(-1, 2)):
        if counts.get(symbol := table.symbols[table.codes[tuple(place)]], 0) <= MOST_MARKS:
            strays.discard(symbol)  # it marks an end
    if strays:
        question = Message(
            "{symbols} may be wall or floor, and the way depends on which; "
            "list every wall's symbol in `walls`",
            symbols=_listed(strays),
        )
        rivals.append(Rival(question, lambda: read(wall | strays)))
    if other:
        rivals.append(Rival(_which_wall(wall, other), lambda: read(other)))
    return reading._replace(rivals=rivals)


def _listed(symbols: set[str]) -> Message:
    return or_list(map(quoted, sorted(symbols)[:4]))


def marked_ends(table: SymbolTable) -> MarkedEnds:
    """Find where a table marks the start and the goals."""
    return _marks(table, *_mark_symbols(table.counts(), "auto"))


def could_be_tiles(table: SymbolTable) -> bool:
    """Whether a table of numbers has no more than a wall, a floor and ends, or is all 0 to 3."""
    counts = table.counts()
    starts, goals = _mark_symbols(counts, "auto")
    return len({*counts} - starts - goals) <= 2 or {*counts} <= {*"0123"}


def _legend(counts: dict[str, int]) -> tuple[str, str, str, str] | None:
    fits = (each for each in LEGENDS if {*counts} <= {*each})
    return next((each for each in fits if counts.get(each[2]) == counts.get(each[3]) == 1), None)


def _has_digit(symbols: list[str]) -> bool:
    return any(symbol[:1].isdigit() for symbol in symbols)


def _mark_symbols(counts: dict[str, int], walls: str | None) -> tuple[set[str], set[str]]:
    """Choose the symbols that mark the start, and those that mark a goal."""
    rare = {s for rank, s in enumerate(counts) if (rank > 1 or counts[s] == 1) and s != walls}
    starts, goals = rare & STARTS, rare & GOALS
    for pair in PAIRS:
        if rare.issuperset(pair) and counts[pair[0]] == 1 and not starts:
            starts, goals = {pair[0]}, {pair[1]}
    if not starts and {"E", "F"} & goals and len(goals) > 1 and counts.get("E") == 1:
        return {"E"}, goals - {"E"}  # the entrance
    # Any other symbol that stands alone is the end that is lacking.
    lone = [symbol for symbol in rare - starts - goals if counts[symbol] == 1 and symbol.strip()]
    if (
        (walls or starts or goals)
        and len(counts) > 3
        and len(lone) == (not starts) + (not goals) > 0
    ):
        lone.sort(key=lambda symbol: (symbol not in "PB2@", symbol != "*", symbol))
        return starts or {lone[0]}, goals or {lone[-1]}
    return starts, goals


def _marks(table: SymbolTable, starts: set[str], goals: set[str]) -> MarkedEnds:
    first, last = (
        np.argwhere(table.where(each)) if each else np.empty((0, 2)) for each in (starts, goals)
    )
    if len(first) > 1:
        raise KuwindaError(
            "{place} has a second start; keep one",
            place=table.name(first[1]),
        )
    return MarkedEnds(
        tuple(first[0].tolist()) if starts else None, [tuple(goal.tolist()) for goal in last]
    )


def _refuse_unknown_symbols(table: SymbolTable, plain: list[str], expected: list[str]) -> None:
    if strays := {*plain} - {*expected}:
        place, found = table.first_of(strays)
        cause = Message(
            "{place} has {found}, which is not wall, floor or an end; "
            "name the wall with `walls`, and all else is floor",
            place=place,
            found=quoted(found),
        )
        if all(map(str.isdigit, plain)) and np.count_nonzero(table.where(strays)) > 2:
            cause = cause.advising(
                Message("if each number's bits are a cell's walls, set `walls` as in bits:ES")
            )
        raise KuwindaError(cause)


def _named_wall_symbols(plain: list[str], walls: str) -> set[str]:
    for wanted in {symbol_of(walls)}, {*map(symbol_of, walls.split(","))}, {*walls}:
        if wanted <= {*plain}:
            return wanted
    raise KuwindaError(
        "it has no {walls}; set `walls` to {known}",
        "walls",
        walls=quoted(walls),
        known=or_list(map(quoted, plain[:6] or ["auto"])),
    )


def _read_zeros_and_ones(table: SymbolTable, plain: list[str], marks: MarkedEnds) -> Reading:
    """Read a table in which 1 is wall, cutting no margin."""
    whole = Tiles.whole(~table.where({"1"}))
    tiles = narrow_corridors(whole)
    odd_tiles = has_cells_at_odd_tiles(tiles.floor)
    walled = has_outer_wall(tiles.floor)
    reading = read_tiles(tiles, marks, odd_tiles=odd_tiles and (walled or not marks.places))
    if len(plain) == 2 and _rank_wall_symbols(table, plain, marks)[0][1] == {"0"}:
        doubt = Message("if 1 is the floor here, set `walls` to 0 or auto")
        warn(Message("1 was taken for wall, but 0 looks like it").advising(doubt))
        return reading._replace(layout=reading.layout._replace(doubt=doubt))
    fit = fit_tiles(whole, marks).floor
    if fit.shape != tiles.floor.shape or (odd_tiles and not walled and not marks.places):
        warn(
            "this was read as {size} cells, margins and all; set `walls` to auto to fit them "
            "to the maze",
            size=reading.layout.grid.size,
        )
    return reading


def _guess_wall_symbols(
    table: SymbolTable, plain: list[str], marks: MarkedEnds
) -> tuple[set[str], set[str]]:
    """The likeliest symbols for the wall, and any others that are nearly as likely."""
    if len(plain) < 2:
        return {symbol for symbol in plain if WALL_WEIGHTS.get(symbol, 0) > 0}, set()
    (best, wall), (next_best, other), *_ = _rank_wall_symbols(table, plain, marks)
    # The marks may be joined only because the usual wall was taken for floor.
    if marks.places and _weight(wall) < _weight(other) > 1 and best - _weight(wall) < 5:
        raise Unclear(_which_wall(wall, other))
    opening, rival_opening = (open_edge_fraction(~table.where(each)) for each in (wall, other))
    return wall, other if best - next_best < 0.5 and rival_opening < opening + 0.15 else set()


def _which_wall(wall: set[str], other: set[str]) -> Message:
    return Message(
        "the wall may be {wall}, or else {other}, and the way depends on which; set `walls`",
        wall=_listed(wall),
        other=_listed(other),
    )


def _weight(symbols: set[str]) -> float:
    return sum(WALL_WEIGHTS.get(symbol, 0) for symbol in symbols) / max(1, len(symbols))


def _rank_wall_symbols(
    table: SymbolTable, plain: list[str], marks: MarkedEnds
) -> list[tuple[float, set[str]]]:
    """The sets of symbols that could be the wall, the likeliest first."""
    solid = {symbol for symbol in plain if WALL_WEIGHTS.get(symbol, 0) >= 5}
    choices = [{symbol} | (solid if symbol in solid else set()) for symbol in plain[:3]]
    if len(plain) > 2:  # walls of many kinds, or a map with empty places round it
        choices += [{*plain} - {symbol} for symbol in plain[:2] if " " not in {*plain} - {symbol}]
    if {*plain} > LINES:
        choices = [wall | LINES for wall in choices]
    unique = [
        wall for n, wall in enumerate(choices) if wall not in choices[:n] and wall != {*plain}
    ]
    weights = [(_weight(wall), wall) for wall in unique]
    ranked: list[tuple[float, set[str]]] = [(-99, set())]
    for weight, wall in sorted(weights, key=lambda pair: -pair[0]):
        ranked.append((weight + (score := _maze_score(~table.where(wall), marks)), wall))
        if score >= 7 and weight > 0:
            break
    return sorted([*ranked, (-99, set())], key=lambda pair: -pair[0])


def _maze_score(floor: BoolArray, marks: MarkedEnds) -> float:
    """Score how much this floor looks like a maze's: 7 or more leaves no doubt."""
    tiles = fit_tiles(Tiles.whole(floor), marks)
    floor = tiles.floor
    walled = open_edge_fraction(floor) < 0.3
    labels, sizes = label_components(floor)
    score = 3.0
    if walled:
        gaps = np.count_nonzero(floor & touching(np.zeros_like(floor), True))
        score += 2 + 2 * has_cells_at_odd_tiles(floor) + (gaps == 2)
    else:
        score += has_cells_at_odd_tiles(np.pad(floor, 1))
    score *= (sizes.max() / sizes.sum()) ** 1.5
    if not (walled or marks.places):  # such a maze goes from corner to corner
        first, last = labels[0, 0], labels[-1, -1]
        score += 2 * (first == last > 0) - 2 * (first == last == 0)
    start, goals, _ = marks.moved(tiles.nearest)
    if start and goals and labels[start] not in _at(labels, goals):
        score -= 3
    return float(score * min(1, floor.mean() / 0.2))


def _at(labels: IntArray, places: Sequence[Any]) -> IntArray:
    return np.asarray(labels[tuple(np.array(places).T)])
