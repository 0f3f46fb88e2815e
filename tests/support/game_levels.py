"""What a port must give for a maze with `rooms`, `braid`, `floors` or `locks`."""

import hashlib
import json

import numpy as np
from readback import written

import kuwinda

SIDES = {(0, -1, 0): 1, (0, 0, 1): 2, (0, 1, 0): 4, (0, 0, -1): 8, (1, 0, 0): 16, (-1, 0, 0): 32}


def vector_of(width, height, seed, options):
    """A line of golden/game-levels.jsonl."""
    maze = kuwinda.generate(width, height, seed=int(seed), **options).with_ends()
    bits = np.zeros((maze.floors, height, width), np.uint8)
    for edge in maze.to_networkx().to_directed().edges:
        cell, other = ((0, *each)[-3:] for each in edge)
        bits[cell] |= SIDES[tuple(np.subtract(other, cell).tolist())]
    vector = {
        "width": width,
        "height": height,
        "seed": str(seed),
        "options": options,
        "rooms": maze.rooms.tolist(),
        "start": maze.start,
        "finish": maze.finish,
        "passages": [row.tobytes().hex() for row in bits.reshape(-1, width)],
    }
    if maze.items:
        pairs = zip(maze.items[::2], maze.items[1::2], strict=True)
        tilemap = json.dumps(json.loads(written(maze, "json"))["tilemap"], separators=(",", ":"))
        vector["locks"] = [[door.before, door.cell, key.cell] for key, door in pairs]
        vector["tilemap"] = hashlib.sha256(tilemap.encode()).hexdigest()
    return json.loads(json.dumps(vector))
