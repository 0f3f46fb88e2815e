"""Scenes as puzzles: what is printed is the maze, and it keeps as any maze does."""

import io
import pickle
from itertools import product
from unittest import mock

import networkx as nx
import numpy as np
import pypdfium2
import pytest
from PIL import Image
from running import run
from scipy import ndimage

import kuwinda
from kuwinda import KuwindaError
from kuwinda.drawing import placing
from kuwinda.drawing.illustration import illustrate
from kuwinda.drawing.look import make_look
from kuwinda.drawing.scenes.figures import load_figure
from kuwinda.drawing.scenes.scene import load_scene
from kuwinda.recipes.scenes import SCENES

DOTS = 3  # to a millimetre
LEAST_WIDTH = {1: 6, 2: 6, 3: 4, 4: 4}


def printed(maze, **look):
    maze.save(file := io.BytesIO(), format="pdf", **look)
    (page,) = pypdfium2.PdfDocument(file.getvalue())
    return page


def check_pixels(scene, level, seed, theme):
    """Flood the printed paths, and see that they are the maze's, whole, and joined nowhere else."""
    maze = kuwinda.generate(scene=scene, level=level, seed=seed)
    with mock.patch.object(placing, "paint", wraps=placing.paint) as paint:
        page = printed(maze, theme=theme)
    at = paint.call_args.args[2]
    pixels = np.asarray(page.render(DOTS * 25.4 / 72).to_pil().convert("RGB"))
    color = (255, 255, 255) if theme else load_scene(scene).path[0][:3]
    is_path = abs(pixels.astype(int) - color).max(axis=2) < (100 if theme else 62)
    room = complex(*make_look({}).page.room)
    picture = illustrate(maze._layout, make_look({"theme": theme}), room)
    cell = at.cell * 25.4 / 72 * DOTS

    def places(points):
        points = (complex(at.x, at.y) / at.cell + points) * cell
        return points.imag.astype(int), points.real.astype(int)

    middles = np.concatenate([way[1:-1] for way in picture.ways.values()])
    labels, _ = ndimage.label(is_path)
    flooded = labels == np.bincount(labels[places(middles)]).argmax()
    filled = ndimage.binary_fill_holes(flooded)
    holes, _ = ndimage.label(filled & ~flooded)
    rooms = load_scene(scene).on == "room"
    # A loop would go round more ground than an arrow, a star or a figure in its room takes.
    largest = np.bincount(holes.ravel())[1:].max(initial=0) / cell**2
    assert largest < (0.07 * pixels.shape[1] ** 2 / cell**2 if rooms else 0.35)
    assert (
        filled.sum()
        < (0.75 if rooms else 0.66) * len(picture.ways) * cell**2 + rooms * 0.2 * filled.size
    )
    widths = 2 * ndimage.distance_transform_edt(filled)[places(middles)] / DOTS
    assert np.percentile(widths, 50) >= LEAST_WIDTH[level]
    assert widths.min() >= LEAST_WIDTH[level] - 1.2  # a pixel's rounding, on each side


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize(
    ("scene", "level"), [(s, 1 + (n + m) % 4) for m in range(4) for n, s in enumerate(SCENES)]
)
def test_the_printed_paths_are_the_maze(scene, level):
    for seed, theme in enumerate([None, "ink", None, None, "ink"]):
        check_pixels(scene, level, seed + 10 * level, theme)


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_paths_keep_apart_and_off_every_figure(level):
    from kuwinda.drawing.scenes.page import Page

    for seed in range(12):
        layout = kuwinda.generate(scene=SCENES[seed % len(SCENES)], level=level, seed=seed)._layout
        page = Page(layout, make_look({}), 184.6 + 271.6j)
        moves = dict(nx.all_pairs_shortest_path_length(nx.line_graph(nx.Graph(page.pairs)), 3))
        number = {frozenset(pair): n for n, pair in enumerate(page.pairs)}
        paths = page.paths[: len(page.pairs), ::2]
        gaps = abs(paths[:, None, :, None] - paths[None, :, None, :]).min(axis=(2, 3))
        for pair, near in moves.items():
            gaps[number[frozenset(pair)], [number[frozenset(other)] for other in near]] = np.inf
        assert gaps.min() > page.width + 1.2 + 0.4
        for placed, base, _ in page.cast.actors:
            if base != "room":
                assert abs(placed.body[:, None] - page.paths.ravel()).min() > page.width / 2


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("size", [(None,), (5, 6), (5, 15), (18, 6), (9,), (30, 40)])
def test_no_seed_fails(size):
    for seed, level in product(range(25), (1, 4)):
        maze = kuwinda.generate(*size, scene="sea", level=level, seed=seed)
        assert nx.is_tree(maze.to_networkx()) and len(maze.solve()) > 2


def test_each_level_has_a_longer_way_than_the_last():
    mazes = (
        [kuwinda.generate(scene="sea", level=n, seed=s) for s in range(9)] for n in range(1, 5)
    )
    lengths = [np.median([len(maze.solve()) for maze in each]) for each in mazes]
    assert all(np.diff(lengths) > 0.2 * lengths[0])


@pytest.mark.slow
def test_a_scene_survives_its_id_its_file_and_its_pickle(tmp_path):
    maze = kuwinda.generate(scene="farm", seed=3)
    maze.save(tmp_path / "farm.json")
    for copy in (
        kuwinda.from_id(maze.id),
        kuwinda.load(tmp_path / "farm.json"),
        pickle.loads(pickle.dumps(maze)),
    ):
        assert copy == maze and copy._repr_svg_() == maze._repr_svg_()


def test_its_steps_open_its_passages():
    maze, steps = (make(scene="farm", seed=3) for make in (kuwinda.generate, kuwinda.steps))
    opened = {frozenset((step.cell, step.source)) for step in steps if step.wall == "opens"}
    assert opened == {*map(frozenset, maze.to_networkx().edges)}


def test_the_story_is_in_the_language_unless_it_is_replaced():
    maze = kuwinda.generate(scene="farm", seed=0)
    story = load_scene("farm").stories[0].words

    def text(**look):
        return " ".join(printed(maze, **look).get_textpage().get_text_range().split())

    for language in story:
        assert all(line in text(language=language) for line in story[language])
    assert "Mine" in (own := text(title="Mine", caption="Go, Zoë!")) and "Go, Zoë!" in own
    assert story["en"][1] not in own + text(start_icon="dog")


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize(
    "activity", [{"collect": "carrot"}, {"avoid": "fox"}, {"keys": 1}, {"trail": "cat"}]
)
def test_an_activity_is_drawn_on_the_paths(activity):
    maze = kuwinda.generate(scene="farm", seed=3)
    items = maze.activity(**activity).items
    pictures = []
    for look in {"caption": "Go"}, {"caption": "Go", **activity}:
        maze.save(file := io.BytesIO(), format="svg", **look)
        pictures.append(file.getvalue())
    assert items and b'class="discs"' in pictures[1] and b'class="discs"' not in pictures[0]


def test_an_authors_own_pictures_are_a_character_and_the_backdrop(tmp_path):
    Image.new("RGB", (40, 30), "magenta").save(hero := tmp_path / "hero.png")
    (backdrop := tmp_path / "back.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 4">'
        '<path d="M0 0H9V4H0" fill="cyan"/></svg>'
    )
    maze = kuwinda.generate(scene="farm", seed=3)
    maze.save(file := io.BytesIO(), format="png", start_icon=hero, backdrop=backdrop, title="Mine")
    pixels = np.asarray(Image.open(file).convert("RGB"))
    assert 0.01 < (pixels == (255, 0, 255)).all(axis=2).mean() < 0.05
    assert (pixels == (0, 255, 255)).all(axis=2).mean() > 0.35


def test_what_a_scene_cannot_take_is_refused(tmp_path):
    for options, reason in [
        ({"level": 5}, "its levels are 1 to 4"),
        ({"mask": "heart"}, "lays out its own paths"),
        ({"width": 3}, "at least 5x6"),
        ({"width": 100}, "the limit is 2,500"),
    ]:
        with pytest.raises(KuwindaError, match=reason):
            kuwinda.generate(scene="sea", **options)
    for look in {"backdrop": "a.png"}, {"title": "Mine"}:
        with pytest.raises(KuwindaError, match="would do nothing"):
            kuwinda.generate(5).save(tmp_path / "a.svg", **look)


def test_paths_that_are_too_narrow_for_their_level_are_told():
    with pytest.warns(UserWarning, match="paths are 3.. mm wide"):
        printed(kuwinda.generate(scene="sea", level=4, seed=1), page="a5")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("paper", ["", "--page 6x9", "--page a3 --landscape"])
def test_the_command_sizes_a_scene_for_its_paper(paper):
    told = run(f"make --scene sea --level 4 --seed 1 {paper} -o sea.pdf").stderr
    (name,) = told.split()  # with no warning
    assert (kuwinda.from_id(name) == kuwinda.generate(scene="sea", level=4, seed=1)) == (not paper)


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_has_enough_to_vary_and_all_its_pictures(scene):
    data = load_scene(scene)
    assert len({(story.hero.picture, story.goal.picture) for story in data.stories}) >= 8
    assert len(data.props) >= 8
    assert all(story.words.keys() == {"en", "sw"} for story in data.stories)
    assert all(load_figure(name).patches for name in data.pictures)


def test_an_authors_character_can_be_coloured_in(tmp_path):
    Image.new("RGB", (300, 300), "purple").save(hero := tmp_path / "hero.png")
    maze = kuwinda.generate(scene="farm", seed=3)
    maze.save(file := io.BytesIO(), format="png", start_icon=hero, theme="ink")
    pixels = np.asarray(Image.open(file).convert("RGB"))
    assert not np.ptp(pixels, axis=2).any()
    assert not ndimage.binary_erosion(pixels[..., 0] < 200, iterations=15).any()
