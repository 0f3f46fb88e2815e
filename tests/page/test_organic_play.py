from browsing import settled


def test_the_trail_curves_between_the_cells_of_an_organic_maze(visit):
    page = visit("seed=7&width=10&height=8&style=organic&mode=play")
    settled(page)
    for key in ("ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"):
        page.keyboard.press(key)
        if "L" in (trail := page.locator("#stage .walked").get_attribute("d")):
            break
    moves = trail.split("L")[1:]
    assert moves
    assert {move.count(",") for move in moves} == {3}  # each half of a passage has a bend
