"""Simulated photos of a printed page."""

import io

import numpy as np
from PIL import Image, ImageFilter


def picture(maze, **look):
    file = io.BytesIO()
    maze.save(file, format="png", **look)
    return Image.open(file).convert("RGB")


def photo(page, seed, turn=15, quality=(60, 92)):
    """A JPEG of the page turned, tilted, on a table, unevenly lit, blurred and grainy.

    Also returns the function that takes the photo's (row, column) pixels back to the page's.
    """
    chance = np.random.default_rng(seed)
    size = np.array(page.size)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    angle = np.radians(chance.uniform(-turn, turn))
    rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    seen = (corners + chance.uniform(-0.06, 0.06, (4, 2)) * size) @ rotation * 1.1
    border = chance.uniform(0.02, 0.15) * size.max()
    seen += border - seen.min(axis=0)
    width, height = (seen.max(axis=0) + border).astype(int).tolist()
    equations = [
        row
        for (x, y), (u, v) in zip(seen, corners, strict=True)
        for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
    ]
    warp = np.linalg.solve(equations, corners.ravel())
    table = [(250, 250, 250), (120, 85, 55), (45, 45, 50), (170, 170, 165)][chance.integers(4)]
    image = page.transform(
        (width, height), Image.PERSPECTIVE, tuple(warp), Image.BICUBIC, fillcolor=table
    ).filter(ImageFilter.GaussianBlur(chance.uniform(0.3, 1.2)))

    y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    a, b, c, d = chance.uniform(-1, 1, 4)
    light = (0.78 + 0.11 * (a * x + b * y)) * (1 - 0.1 * (x**2 + y**2))
    light = light * (1 - chance.uniform(0, 0.35) / (1 + np.exp(15 * (c * x + d * y))))  # a shadow
    pixels = (25 + 0.9 * np.asarray(image, np.float32)) * light[..., None].astype(np.float32)
    pixels *= chance.uniform(0.88, 1, 3).astype(np.float32)
    pixels += chance.standard_normal(pixels.shape, np.float32) * chance.uniform(1, 7)
    file = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(
        file, "JPEG", quality=int(chance.integers(*quality))
    )

    def to_page(points):
        matrix = np.append(warp, 1).reshape(3, 3)
        x, y, w = matrix @ np.column_stack([points[:, ::-1] + 0.5, np.ones(len(points))]).T
        return np.column_stack([y / w, x / w])

    return file.getvalue(), to_page
