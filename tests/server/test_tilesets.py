from pathlib import Path

import pytest
from running import run


@pytest.mark.parametrize("flag", ["", "--tileset joined"])
def test_the_picture_that_a_map_names_is_served(client, flag):
    run(f"make 3 --seed 1 {flag} -o maze.tmj")
    query = "width=3&seed=1" + "&tileset=joined" * bool(flag)
    (tileset,) = client.get(f"/maze.tmj?{query}").json()["tilesets"]
    assert client.get(f"/{tileset['image']}").content == Path(tileset["image"]).read_bytes()
