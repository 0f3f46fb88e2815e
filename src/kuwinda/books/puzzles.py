"""Chooses a book's mazes: all different, graded and sorted."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from itertools import count as count_from
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..activities.activity import ActivityOptions, with_activity
from ..analysis.difficulty import appraise, length_and_difficulty
from ..analysis.ends import Suggester, choose_ends
from ..analysis.layout import Ends, Layout
from ..drawing.look import Look
from ..errors import KuwindaError
from ..generation import carve, layout_of
from ..grids import Grid
from ..maze import Maze, as_maze
from ..recipes.recipe import Recipe
from ..recipes.seeds import Seeds, collection_seeds, seed_from
from ..stacks import carve_stack
from ..system import progress
from ..system.threads import count_cores, threaded_map
from .options import GRADES
from .specs import PuzzleSpec
from .workload import carving_work

CANDIDATES = 41  # for each puzzle when a difficulty is asked for; odd, so that one is the middle
MAX_REPEATS = 5000  # repeats in a row before giving up
MAX_DESIGN_REPEATS = 200
FEWEST_QUESTIONS = 5  # on the way through a quiz, if any maze that is tried has so many
ACTIVITY_TRIES = 12  # other mazes, in place of one that cannot hold its activity
FEWEST_UNREPEATED = 40  # cells; smaller mazes may well come out alike in one book

# A scene's seed picks its story by a remainder. Adding this keeps that, for up to 16 stories.
SAME_STORY = 720_720

PuzzleJob = tuple[Recipe, str]  # and the rule for its ends
Graded = tuple[Layout, float]


class Puzzle(NamedTuple):
    """A maze with its ends, and how its page shows it."""

    get_layout: Callable[[], Layout]  # in a preview, the first call carves it
    grid: Grid
    activity: ActivityOptions
    look: Look
    sideways: bool
    level: int | None
    grade: int | None  # in `GRADES`, which labels a puzzle that has no level
    picture: str | Path | None  # as the option gave it
    is_built: bool  # as its layout is, which a preview has yet to make
    spec: PuzzleSpec

    @property
    def scene(self) -> str | None:
        return self.spec.draft.recipe.options.scene

    @property
    def logic(self) -> str | None:
        return self.spec.draft.recipe.options.logic

    @property
    def fills_page(self) -> bool:
        """Whether it is a picture that needs all the room, and so has little small print."""
        return bool(self.layout.illustrator) and not self.logic

    @property
    def layout(self) -> Layout:
        return self.get_layout()

    @property
    def is_illustrated(self) -> bool:
        return bool(self.picture or self.scene) or self.look.color_icons


def _puzzle(spec: PuzzleSpec, get_layout: Callable[[], Layout], grade: int | None) -> Puzzle:
    recipe = spec.draft.recipe
    grid, options = recipe.grid, recipe.options
    return Puzzle(
        get_layout,
        grid,
        spec.activity,
        spec.look,
        spec.sideways,
        options.level,
        None if recipe.puzzle or options.scene else grade,
        options.picture,
        bool(recipe.puzzle),
        spec,
    )


def choosing_work(spec: PuzzleSpec, difficulty: str | None) -> int:
    """How far `choose_puzzles` advances its task for this spec."""
    return carving_work(spec, CANDIDATES if difficulty else 1)


def choose_puzzles(
    specs: Sequence[PuzzleSpec], difficulty: str | None, in_order: bool, task: progress.Task
) -> list[Puzzle]:
    """Carve a different maze for each spec, and sort them from easy to hard unless `in_order`.

    With `difficulty`, each is the one of many candidates that best fits that grade.
    """
    jobs = _jobs(specs)
    designed = any(recipe.designed for recipe, _ in jobs)
    chosen = []
    with closing(_design_all(jobs) if designed else _pick_all(jobs, difficulty)) as made:
        for graded, job, spec in zip(made, jobs, specs, strict=True):
            is_graded = bool(difficulty or spec.is_designed)
            chosen.append(_with_activity(graded, job, spec.activity, is_graded))
            task.done += choosing_work(spec, difficulty)
    levels = [recipe.options.level for recipe, _ in jobs]
    ranked = sorted(range(len(specs)), key=lambda index: (levels[index] or 0, chosen[index][1]))
    grades = {index: int(3 * (rank + 0.5) / len(specs)) for rank, index in enumerate(ranked)}
    # Different words may be children's names, and none of those is to be called easy or hard.
    words = {spec.draft.recipe.options.mask_text for spec in specs}
    layouts = [layout for layout, _ in chosen]
    return [
        _puzzle(
            specs[index],
            partial(layouts.__getitem__, index),
            GRADES.index(difficulty) if difficulty else None if len(words) > 1 else grades[index],
        )
        for index in (range(len(specs)) if in_order else ranked)
    ]


def defer_puzzles(specs: Sequence[PuzzleSpec], difficulty: str | None) -> list[Puzzle] | None:
    """Return the puzzles that `choose_puzzles` gives in order, each to be carved when first used.

    They are not graded against each other. Returns None if they are so small that one may repeat
    another, since a repeat changes the seeds of those after it.
    """
    if len(specs) > 1 and any(recipe.cell_count < FEWEST_UNREPEATED for recipe, _ in _jobs(specs)):
        return None
    designed = any(spec.is_designed for spec in specs)
    numbers = _numbers([spec.draft.recipe for spec in specs])

    def carve_one(index: int) -> Layout:
        spec = specs[index]
        return _carve_one(spec, spec.draft.finish(), numbers[index], difficulty, designed)

    grade = GRADES.index(difficulty) if difficulty else None
    return [
        _puzzle(spec, cache(partial(carve_one, index)), grade) for index, spec in enumerate(specs)
    ]


def with_swaps(puzzles: list[Puzzle], times: Sequence[int], difficulty: str | None) -> list[Puzzle]:
    """Put a new maze in each puzzle's place so many times. A scene keeps its story."""
    if not any(times):
        return puzzles
    seen, swapped = {_without_ends(puzzle.layout) for puzzle in puzzles}, []
    for puzzle, wanted in zip(puzzles, times, strict=True):
        layout = puzzle.layout
        others = _others(puzzle, difficulty)
        for _ in range(wanted):
            new = next((other for other in others if _without_ends(other) not in seen), None)
            if new is None:
                raise _too_small_error(puzzle.spec.draft.recipe, len(seen) + 1, len(seen))
            seen.add(_without_ends(layout := new))
        swapped.append(puzzle._replace(get_layout=partial([layout].__getitem__, 0)))
    return swapped


def _others(puzzle: Puzzle, difficulty: str | None) -> Generator[Layout, None, None]:
    """Yield mazes that could take a puzzle's place."""
    spec, seed = puzzle.spec, puzzle.layout.seed or 0
    recipe = spec.draft.finish()
    for turn in range(1, MAX_DESIGN_REPEATS):
        if puzzle.scene:
            number = seed - _first_scene_seed(recipe) + turn * SAME_STORY
            yield _carve_one(spec, recipe, number, None, True)
        else:
            reseeded = recipe.with_seed(seed_from(seed, "swap"))
            yield _carve_one(spec, reseeded, turn, difficulty, spec.is_designed)


def _carve_one(
    spec: PuzzleSpec, recipe: Recipe, number: int, difficulty: str | None, is_designed: bool
) -> Layout:
    """Make the puzzle with this number in its recipe's collection."""
    job = recipe, spec.ends_rule
    if is_designed:
        graded = _design(job, number)
    else:
        suggester = Suggester(recipe.grid, recipe.cells, spec.ends_rule, recipe.ends)
        first = number * (CANDIDATES if difficulty else 1)
        graded = _candidates(recipe, suggester, first, difficulty)[0]
    return _with_activity(graded, job, spec.activity, bool(difficulty or spec.is_designed))[0]


def _numbers(recipes: Sequence[Recipe]) -> list[int]:
    """Each puzzle's number in its collection. Each scene is counted by itself."""
    seen, numbers = Counter[str | None](), []
    for recipe in recipes:
        numbers.append(seen[recipe.options.scene])
        seen[recipe.options.scene] += 1
    return numbers


def _first_scene_seed(recipe: Recipe) -> int:
    """A scene's seeds count up from this, so that no story comes twice until all have come."""
    return seed_from(recipe.seed, str(recipe.options.scene)) >> 16


def _jobs(specs: Sequence[PuzzleSpec]) -> list[PuzzleJob]:
    drafts = {id(spec.draft): spec.draft for spec in specs}
    recipes = {key: draft.finish() for key, draft in drafts.items()}
    return [(recipes[id(spec.draft)], spec.ends_rule) for spec in specs]


def _with_activity(
    graded: Graded, job: PuzzleJob, activity: ActivityOptions, is_graded: bool
) -> Graded:
    """Give a maze its activity. Replace one that by bad luck cannot hold it, or asks too little.

    A maze that `is_graded` was chosen for its difficulty, so it is kept if it can be.
    """
    (recipe, rule), wanted = job, FEWEST_QUESTIONS if "quiz" in activity and not is_graded else 0
    best = graded = with_activity(graded[0], activity), graded[1]
    most = -1
    for _ in range(ACTIVITY_TRIES):
        with suppress(KuwindaError):
            if (asked := _questions_passed(graded[0])) >= wanted:
                return graded
            if asked > most:
                best, most = graded, asked
        if recipe.options.scene:
            number = (graded[0].seed or 0) - _first_scene_seed(recipe) + SAME_STORY
            layout, difficulty = _design(job, number)
        else:
            layout, difficulty = _design((recipe.with_seed(graded[0].seed or 0), rule), 0)
        graded = with_activity(layout, activity), difficulty
    _questions_passed(best[0])  # if none could hold it, this says why
    return best


def _questions_passed(layout: Layout) -> int:
    if not (activity := layout.activity):
        return 0
    route = {*map(tuple, activity.route.tolist())}
    return sum(item.role == "question" and item.cell in route for item in activity.items)


def _design(job: PuzzleJob, number: int) -> Graded:
    recipe, rule = job
    if recipe.options.scene:
        return carve(recipe.with_seed(_first_scene_seed(recipe) + number)), 0
    layout = carve(recipe.with_seed(int(collection_seeds(recipe.seed, number, 1)[0])))
    ends = choose_ends(layout, rule)
    if layout.illustrator:  # its passages say nothing of how hard it is
        return layout, 0
    if recipe.designed:
        return layout._replace(ends=ends), appraise(layout, *ends).effort * layout.cell_count
    return layout._replace(ends=ends), length_and_difficulty(layout, *ends)[1] or 0


def _design_all(jobs: Sequence[PuzzleJob]) -> Generator[Graded, None, None]:
    """Design puzzles on all cores. Puzzle i has seed i or, for a repeat, one past them all."""
    chosen: set[Maze] = set()
    spares = count_from(len(jobs))
    with threaded_map(min(count_cores(), len(jobs))) as mapped:
        designs = mapped(_design, jobs, _numbers([recipe for recipe, _ in jobs]))
        for job, graded in zip(jobs, designs, strict=True):
            for _ in range(MAX_DESIGN_REPEATS):
                if _without_ends(graded[0]) not in chosen:
                    break
                graded = _design(job, next(spares))
            else:
                raise _too_small_error(job[0], len(jobs), len(chosen))
            chosen.add(_without_ends(graded[0]))
            yield graded


def _pick_all(jobs: Sequence[PuzzleJob], difficulty: str | None) -> Generator[Graded, None, None]:
    """Carve ordinary mazes from the collection's seeds in order, and skip any repeat."""
    chosen: set[Maze] = set()
    suggesters: dict[tuple[int, str], Suggester] = {}
    used = 0  # seeds of the collection
    for recipe, rule in jobs:
        if (key := (id(recipe), rule)) not in suggesters:
            suggesters[key] = Suggester(recipe.grid, recipe.cells, rule, recipe.ends)
        give_up = used + MAX_REPEATS
        new: list[Graded] = []
        while not new:
            if used >= give_up:
                raise _too_small_error(recipe, len(jobs), len(chosen))
            candidates = _candidates(recipe, suggesters[key], used, difficulty)
            used += len(candidates)
            new = [
                candidate for candidate in candidates if _without_ends(candidate[0]) not in chosen
            ]
        chosen.add(_without_ends(new[0][0]))
        yield new[0]


def _without_ends(layout: Layout) -> Maze:
    """A maze to compare with others. Different ends alone do not make a new puzzle."""
    return as_maze(layout._replace(ends=None))


def _too_small_error(recipe: Recipe, count: int, found: int) -> KuwindaError:
    return KuwindaError(
        "size {size} is too small for {count:,} different mazes: "
        "there were no new ones after {found:,}; use a larger `size`",
        "size",
        size=recipe.grid.size,
        count=count,
        found=found,
    )


def _candidates(
    recipe: Recipe, suggester: Suggester, first: int, difficulty: str | None
) -> list[Graded]:
    """Carve one puzzle's candidates from the collection's seed `first` on. The best comes first."""
    count = CANDIDATES if difficulty else 1
    seeds = collection_seeds(recipe.seed, first, count)
    graded = [
        (layout._replace(ends=ends), length_and_difficulty(layout, *ends)[1] or 0)
        for layout, ends in _carve_with_ends(recipe, suggester, seeds)
    ]
    return _nearest_first(graded, GRADES.index(difficulty)) if difficulty else graded


def _carve_with_ends(
    recipe: Recipe, suggester: Suggester, seeds: Seeds
) -> Iterator[tuple[Layout, Ends]]:
    if recipe.grid.seed is not None:  # each has cells of its own, so they make no stack
        for seed in seeds.tolist():
            layout = carve(recipe.with_seed(seed))
            yield layout, choose_ends(layout, suggester.rule)
        return
    stack = np.empty((len(seeds), *recipe.grid.passages_shape), np.uint8)
    carve_stack(recipe, seeds, stack)
    ends = recipe.grid.cells_at(suggester.ends(stack, seeds)).tolist()
    for seed, passages, (start, finish) in zip(seeds.tolist(), stack, ends, strict=True):
        yield layout_of(recipe.with_seed(seed), passages.copy()), (tuple(start), tuple(finish))


def _nearest_first(graded: list[Graded], grade: int) -> list[Graded]:
    """Order candidates by nearness to the easiest, the middle or the hardest of them."""
    ranked = sorted(graded, key=lambda item: item[1])
    target = grade * (len(ranked) - 1) / 2
    return [
        ranked[rank] for rank in sorted(range(len(ranked)), key=lambda rank: abs(rank - target))
    ]
