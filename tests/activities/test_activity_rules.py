"""Each activity is solved by search, from its items and the maze's graph alone."""

import operator
from collections import Counter
from itertools import islice, pairwise

import networkx as nx
import pytest

import kuwinda

KINDS = {
    "square": {"width": 13},
    "hex": {"width": 12, "grid": "hex"},
    "triangle": {"width": 20, "height": 12, "grid": "triangle"},
    "polar": {"width": 8, "grid": "polar"},
    "mask": {"width": 18, "mask": "heart"},
    "weave": {"width": 14, "weave": 0.8},
}
OPERATORS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.truediv}
every_kind = pytest.mark.parametrize("kind", KINDS)


def mazes(kind, count=12, **options):
    for seed in range(count):
        maze = kuwinda.generate(**KINDS[kind], seed=seed, **options).with_ends()
        yield maze, maze.to_networkx()


def route_of(activity):
    return [*map(tuple, activity.route.tolist())]


def cells_of(activity, role):
    return {item.cell: item.text for item in activity.items if item.role == role}


def routes(graph, maze, without=()):
    """Up to two routes from start to finish."""
    left = nx.restricted_view(graph, without, ())
    return [*islice(nx.shortest_simple_paths(left, maze.start, maze.finish), 2)]


def real_forks(graph, route):
    """Each real fork of a perfect maze, with the cell past it and its real wrong turns."""
    off = nx.restricted_view(graph, route, ())
    for cell, onward in pairwise(route):
        turns = (other for other in graph[cell] if other in off)
        if real := [turn for turn in turns if nx.descendants_at_distance(off, turn, 2)]:
            yield cell, onward, real


def worked(question):
    one, sign, other = question.split()
    return OPERATORS[sign](int(one), int(other))


@every_kind
@pytest.mark.parametrize("braid", [0, 0.5])
def test_one_who_steps_only_on_the_item_that_is_due_has_one_route(kind, braid):
    trails = {"3..24 by 3": [str(3 * n) for n in range(1, 9)], "bed": [*"bed"], "llama": [*"llama"]}
    trails["The cat saw the dog"] = ["The", "cat", "saw", "the", "dog"]
    for maze, graph in mazes(kind, 6, braid=braid):
        for trail, wanted in trails.items():
            activity = maze.activity(trail=trail)
            texts = {item.cell: item.text.lower() for item in activity.items}
            assert len(texts) == len(activity.items)
            found, stack = [], [([maze.start], [text.lower() for text in wanted])]
            while stack:
                path, due = stack.pop()
                if path[-1] == maze.finish:
                    found.append((path, due))
                    continue
                for cell in set(graph[path[-1]]) - set(path):
                    if cell not in texts or [texts[cell]] == due[:1]:
                        stack.append(([*path, cell], due[cell in texts :]))
            assert found == [(route_of(activity), [])]


@every_kind
def test_a_trails_items_are_just_past_real_forks_and_no_wrong_turn_has_the_one_due(kind):
    for maze, graph in mazes(kind):
        activity = maze.activity(trail="a..j")
        right, wrong = cells_of(activity, "right"), cells_of(activity, "wrong")
        route = route_of(activity)
        forks, off = [*real_forks(graph, route)], nx.restricted_view(graph, route, ())
        assert sum(onward in right for _, onward, _ in forks) == min(10, len(forks))
        for _, onward, turns in forks:
            due = next(right[cell] for cell in route[route.index(onward) :] if cell in right)
            for turn in turns:
                assert turn in wrong
                assert due not in map(wrong.get, nx.node_connected_component(off, turn))


@every_kind
@pytest.mark.parametrize("quiz", ["add 20", "subtract 100", "times 7", "divide 7"])
def test_one_who_takes_only_right_answers_has_one_route(kind, quiz):
    for maze, graph in mazes(kind, 6):
        activity = maze.activity(quiz=quiz)
        questions = cells_of(activity, "question")
        answers = cells_of(activity, "right") | cells_of(activity, "wrong")
        assert len(questions) + len(answers) == len(activity.items)
        walked = nx.bfs_tree(graph, maze.start)
        for cell, question in questions.items():
            given = {other: int(answers[other]) for other in walked[cell]}
            assert len(set(given.values())) == len(given) > 1
            assert min(given.values()) >= 0
            assert worked(question) in given.values()
            walked.remove_edges_from((cell, o) for o in given if given[o] != worked(question))
        route = route_of(activity)
        assert [*nx.all_simple_paths(walked, maze.start, maze.finish)] == [route]
        for cell, _, _ in real_forks(graph, route):
            assert cell in questions or route[route.index(cell) - 1] in questions
        assert activity.answer == ", ".join(answers[cell] for cell in route if cell in answers)


@pytest.mark.parametrize("quiz", ["add 20", "subtract 20", "times 7", "divide 7"])
def test_neither_an_answers_size_nor_a_sum_gives_the_way_away(quiz):
    larger, on_the_way = Counter(), Counter()
    for maze, graph in mazes("square", 40):
        activity = maze.activity(quiz=quiz)
        wrong, route = cells_of(activity, "wrong"), route_of(activity)
        onward = nx.bfs_tree(graph, maze.start)
        for cell, question in cells_of(activity, "question").items():
            larger.update(worked(question) > int(wrong[o]) for o in onward[cell] if o in wrong)
            on_the_way[cell in route] += 1
    assert 0.42 < larger[True] / larger.total() < 0.58
    assert on_the_way[False] / on_the_way.total() > 0.3


def test_a_teachers_table_is_asked_with_its_own_answers():
    table = {"big": ["kubwa", "ndogo", "refu"], "cat": ["paka", "mbwa"], "water": ["maji"]}
    for maze, graph in mazes("hex"):
        activity = maze.activity(quiz=[[question, *row] for question, row in table.items()])
        items, onward = {i.cell: i for i in activity.items}, nx.bfs_tree(graph, maze.start)
        for cell, question in cells_of(activity, "question").items():
            right, *wrong = table[question]
            offered = (items[other] for other in onward[cell] if other in items)
            answers = sorted((item.role, item.text) for item in offered)
            assert answers[0] == ("right", right)
            assert len({text for _, text in answers}) == len(answers)
            assert len(answers) == min(len(onward[cell]), 1 + (len(wrong) or 5))
            for role, text in answers[1:]:
                assert role == "wrong"
                assert text in wrong if wrong else text != right


@every_kind
@pytest.mark.parametrize("options", [{}, {"avoid": "fox"}])
def test_the_count_is_of_the_things_on_the_only_route(kind, options):
    counts = set()
    for maze, graph in mazes(kind, braid=0.5 if options else 0):
        activity = maze.activity(collect="carrot", **options)
        (route,) = routes(graph, maze, cells_of(activity, "avoid"))
        carrots = cells_of(activity, "collect").keys()
        assert 0 < int(activity.answer) == len(carrots & set(route)) < len(carrots)
        assert len({item.cell for item in activity.items}) == len(activity.items)
        counts.add(activity.answer)
    assert len(counts) > 2


@every_kind
@pytest.mark.parametrize("braid", [0, 0.3, 1])
def test_dangers_leave_exactly_one_route(kind, braid):
    for maze, graph in mazes(kind, 8, braid=braid):
        activity = maze.activity(avoid="fox")
        assert activity.items
        assert routes(graph, maze, cells_of(activity, "avoid")) == [route_of(activity)]


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_the_safe_route_is_not_the_shortest_wherever_any_other_could_be_safe(grid):
    longer = 0
    for seed in range(100):
        maze = kuwinda.generate(5, seed=seed, braid=1, grid=grid).with_ends()
        graph, shortest = maze.to_networkx(), len(maze.solve())
        # A danger fills a cell, so it cannot stop a step between two cells of the route.
        could = any(
            len(path) > shortest and graph.subgraph(path).number_of_edges() < len(path)
            for path in nx.all_simple_paths(graph, maze.start, maze.finish)
        )
        try:
            assert (len(maze.activity(avoid="fox").route) > shortest) == could
        except kuwinda.KuwindaError:  # it has no wrong turn at all
            assert not could
        longer += could
    assert longer > 20


def test_in_a_perfect_maze_a_danger_lurks_in_the_longest_wrong_turn():
    for maze, graph in mazes("square"):
        activity = maze.activity(avoid="fox")
        route = route_of(activity)
        off = nx.restricted_view(graph, route, ())
        turns = [turn for cell in route[:-1] for turn in graph[cell] if turn in off]
        runs = [nx.single_source_shortest_path_length(off, turn) for turn in turns]
        longest = max(max(run.values()) for run in runs)
        foxes = cells_of(activity, "avoid").keys()
        assert any(foxes & run.keys() for run in runs if max(run.values()) == longest)


@every_kind
@pytest.mark.parametrize("braid", [0, 0.05])
def test_every_key_is_needed_and_the_route_fetches_each_before_its_door(kind, braid):
    for maze, graph in mazes(kind, 6, braid=braid):
        activity = maze.activity(keys=2)
        keys = {item.pair: item.cell for item in activity.items if item.role == "key"}
        doors = {item.pair: (item.before, item.cell) for item in activity.items if item.before}
        route = route_of(activity)
        assert (route[0], route[-1]) == (maze.start, maze.finish)
        assert nx.is_path(graph, route)
        for pair in 1, 2:
            locked = nx.restricted_view(graph, (), [doors[pair]])
            reached = nx.node_connected_component(locked, maze.start)
            assert keys[pair] in reached
            assert maze.finish not in reached
            assert route.index(keys[pair]) < route.index(doors[pair][1])
        stops = maze.start, keys[1], keys[2], maze.finish
        assert len(route) - 1 == sum(
            nx.shortest_path_length(graph, *leg) for leg in pairwise(stops)
        )
