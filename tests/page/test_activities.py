"""Play knows each activity's rules, and the page chooses a maze that suits one."""

import re
from pathlib import Path

import networkx as nx
import pytest
from browsing import (
    ARROWS,
    PLAIN,
    downloaded,
    fill_form,
    link,
    on_screen,
    open_all,
    open_section,
    player,
    settled,
    shows,
)
from graphs import triangulation
from paging import pages, text
from playwright.sync_api import expect
from readback import centre, written

import kuwinda

SIZE = "width=9&height=8&seed=3"


def follow(page, maze, route):
    """Press the arrow for each cell of a route that the dot has not yet run past."""
    route, place = [*map(tuple, route)], 0
    while place < len(route) - 1:
        way = centre(maze, *route[place + 1]) - centre(maze, *route[place])
        page.keyboard.press(max(ARROWS, key=lambda key: way @ ARROWS[key]))
        here = player(page, maze)
        if here == route[place] or here not in route[place + 1 :]:
            return
        place = route.index(here, place + 1)


@pytest.mark.slow
def test_play_counts_what_is_picked_up(visit):
    maze = kuwinda.generate(9, 8, seed=3).with_ends()
    page, activity = visit(f"{SIZE}&collect=carrot&mode=play"), maze.activity(collect="carrot")
    expect(page.locator("#status")).to_have_text("Moves: 0 · Picked up: 0")
    follow(page, maze, activity.route)
    expect(page.locator("#status.won")).to_contain_text(f"Picked up: {activity.answer}")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("query", "options", "activity", "words"),
    [
        ("keys=2", {}, {"keys": 2}, "locked"),
        ("avoid=fox&braid=0.6", {"braid": 0.6}, {"avoid": "fox"}, "Danger"),
    ],
)
def test_play_stops_on_the_short_way_and_is_won_by_the_route(
    visit, query, options, activity, words
):
    maze = kuwinda.generate(9, 8, seed=3, **options).with_ends()
    page = visit(f"{SIZE}&{query}&mode=play")
    follow(page, maze, maze.solve())
    expect(page.locator("#status:not(.won)")).to_contain_text(words)
    page.click("#again")
    follow(page, maze, maze.activity(**activity).route)
    expect(page.locator("#status.won")).to_contain_text("Perfect!")


@pytest.mark.slow
def test_the_dungeon_is_a_level_with_locks_that_can_be_won(visit):
    page = visit(PLAIN)
    page.click("[data-kind-name=dungeon]")
    expect(page.locator("#stage")).to_have_attribute("data-id", re.compile("28x20-.*-locks_3"))
    expect(page.locator("#option-ends")).to_be_disabled()
    expect(page.locator("#status")).not_to_contain_text("your own ends")
    page.fill("#option-locks", "0")
    expect(page.locator("#status")).to_contain_text("your own ends")
    expect(page.locator("#option-ends")).to_be_enabled()
    level = kuwinda.generate(9, 8, seed=3, locks=2, braid=1)
    page = visit(f"{SIZE}&locks=2&braid=1&mode=play")
    follow(page, level, nx.shortest_path(level.to_networkx(), level.start, level.finish))
    expect(page.locator("#status:not(.won)")).to_contain_text("locked")
    page.click("#again")
    follow(page, level, level.solve())
    expect(page.locator("#status.won")).to_contain_text("Perfect!")


@pytest.mark.slow
def test_an_activity_gets_a_maze_that_suits_it_and_gives_the_size_back(visit):
    page = visit()
    before = page.locator("#stage").get_attribute("data-id")
    open_section(page, "activity")
    fill_form(page, "trail", "alphabet")
    (sheet,) = pages(downloaded(page, "[data-format=pdf]"))
    assert "from A to Z" in text(sheet) and "width=24" not in link(page)
    expect(page.locator("#notices")).to_have_text("")
    fill_form(page, "trail", "")
    shows(page, kuwinda.from_id(before))
    page.locator("#option-avoid [value=dog]").check()
    settled(page)
    assert "braid=" in link(page)


@pytest.mark.slow
def test_a_link_with_more_keys_than_a_picture_holds_still_gives_its_maze_and_its_map(visit):
    page, maze = visit("width=30&seed=3&keys=9"), kuwinda.generate(30, seed=3).with_ends()
    shows(page, maze)
    expect(page.locator("#error-keys")).to_be_visible()
    open_section(page, "take")
    assert downloaded(page, "[data-format=tmj]") == written(maze, "tmj", keys=9)


@pytest.mark.parametrize("option", ["quiz=secret.txt", "collect=secret.txt", "avoid=secret.txt"])
@pytest.mark.parametrize("route", [f"/maze.svg?{PLAIN}", "/book.pdf?count=1"])
def test_no_activity_names_a_file_on_the_server(client, route, option):
    refusal = client.get(f"{route}&{option}").json()
    assert refusal["option"] == option.partition("=")[0] and "must be" in refusal["error"]


@pytest.mark.slow
def test_play_lets_a_wrong_item_pass_and_objects_to_it(visit):
    maze = kuwinda.generate(9, 8, seed=3, braid=0.6).with_ends()
    activity, graph = maze.activity(trail="1..6"), maze.to_networkx()
    wrong = {item.cell for item in activity.items if item.role == "wrong"}
    ways = nx.shortest_simple_paths(graph, maze.start, maze.finish)
    page = visit(f"{SIZE}&braid=0.6&trail=1..6&mode=play")
    follow(page, maze, next(way for way in ways if wrong.intersection(way)))
    expect(page.locator("#status:not(.won)")).to_contain_text("passes a wrong answer")
    page.click("#again")
    follow(page, maze, activity.route)
    expect(page.locator("#status.won")).to_contain_text("Perfect!")


@pytest.mark.slow
def test_a_quiz_ticks_each_right_answer_and_crosses_a_wrong_one(visit):
    maze = kuwinda.generate(9, 8, seed=3).with_ends()
    activity, page = maze.activity(quiz="times 7"), visit(f"{SIZE}&quiz=times+7&mode=play")
    route = {*map(tuple, activity.route)}
    right = [item for item in activity.items if item.role == "right" and item.cell in route]
    wrong = next(item.cell for item in activity.items if item.role == "wrong")
    follow(page, maze, maze.solve(maze.start, wrong))
    expect(page.locator("#status")).to_contain_text("wrong answer")
    expect(page.locator(".verdict.wrong")).to_be_visible()
    page.click("#again")
    follow(page, maze, activity.route)
    expect(page.locator("#status.won")).to_contain_text(f"Right answers: {len(right)}")
    assert page.locator(".verdict.right").get_attribute("d").count("M") == len(right)
    expect(page.locator(".verdict.wrong")).to_be_hidden()


@pytest.mark.slow
def test_a_users_own_graph_is_played_by_its_rule(visit):
    graph = triangulation(64)
    kuwinda.generate(grid=graph, seed=2).save("maze.json", keys=1)
    maze = kuwinda.load("maze.json")
    maze.save("maze.html")
    page = visit(Path("maze.html").resolve().as_uri(), offline=True)
    points = dict(zip(maze._layout.grid.names, maze._layout.grid.points, strict=True))

    def drag_along(path):
        page.mouse.move(*on_screen(page, points[path[0]]))
        page.mouse.down()
        for node in path[1:]:
            page.mouse.move(*on_screen(page, points[node]))
        page.mouse.up()

    short = nx.shortest_path(maze.to_networkx(), maze.start, maze.finish)
    drag_along(short[: short.index(maze.items[1].cell) + 1])
    expect(page.locator("#status:not(.won)")).to_contain_text("locked")
    page.click("#again")
    drag_along(maze.solve().tolist())
    expect(page.locator("#status.won")).to_contain_text("Perfect!")


@pytest.mark.slow
def test_your_own_questions_are_all_asked_or_a_message_says_so(visit):
    page = visit("seed=3")
    open_all(page)
    page.select_option("#form-quiz", "questions")
    box, notices = page.get_by_placeholder("Capital of Kenya?, Nairobi"), page.locator("#notices")
    box.fill("Capital of Kenya? Nairobi Mombasa")
    expect(notices).to_contain_text("put commas between")
    expect(page.locator("#option-quiz")).to_have_css("box-shadow", "none")
    box.fill("Capital of Kenya?, Nairobi, Mombasa\n2+2, 4, 5\nOpposite of hot, cold, warm")
    expect(page.locator("#status")).to_contain_text("108 cells")
    expect(notices).not_to_contain_text("asks only")
    page.fill("#option-width", "4")
    page.fill("#option-height", "5")
    expect(notices).to_contain_text("of your 3 questions")
