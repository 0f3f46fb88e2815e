"""What a camera sees round a maze: wood, paper, and the things on a desk.

Points are complex numbers, x + yj, in the pixels of a flat scene.
"""

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

SIZE = (2200, 1800)
MIDDLE = complex(*SIZE) / 2
SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
WORDS = ["meeting", "at", "the", "total", "of", "list", "call", "Monday", "24", "and", "notes"]


def xy(points):
    return [(point.real, point.imag) for point in np.ravel(points)]


def box(middle, width, height, angle=0):
    return middle + (SQUARE.real * width + 1j * SQUARE.imag * height) * np.exp(1j * angle)


def noise(chance, across, down, size=SIZE):
    """Smooth noise of about -1 to 1, with so many bumps each way."""
    bumps = Image.fromarray(chance.standard_normal((down, across), np.float32) / 2)
    return np.asarray(bumps.resize(size, Image.BICUBIC))


def tinted(shade, color):
    return Image.fromarray((shade[..., None] * np.float32(color)).clip(0, 255).astype(np.uint8))


def wood(chance, color):
    rings = np.sin(np.arange(SIZE[1])[:, None] / chance.uniform(3, 8) + 14 * noise(chance, 4, 9))
    return tinted(1 - 0.25 * rings.clip(0) ** 3 + 0.16 * noise(chance, 40, 700), color)


def paper(chance, color=(240, 238, 230)):
    return tinted(1 + 0.02 * noise(chance, 9, 7) + 0.02 * noise(chance, 700, 600), color)


def stroke(scene, points, color, width):
    """Draw a line with round ends. The colour may have a fourth number, its opacity."""
    pen, points = ImageDraw.Draw(scene, "RGBA"), xy(points)
    pen.line(points, color, max(1, round(width)), joint="curve")
    for end in points[0], points[-1]:
        pen.circle(end, width / 2 - 0.5, color)


def write(scene, place, text, size, color=(35, 35, 40)):
    ImageDraw.Draw(scene).text(xy(place)[0], text, color, ImageFont.load_default(size), "mm")


def lay(scene, top, outline):
    """Lay the part of `top` that is within an outline on the scene, with a soft shadow."""
    mask = Image.new("L", SIZE)
    ImageDraw.Draw(mask).polygon(xy(outline), 255)
    shadow = ImageChops.offset(mask, 5, 8).filter(ImageFilter.BoxBlur(8))
    scene.paste("black", mask=shadow.point(lambda level: level // 2))
    scene.paste(top, mask=mask)


def keyboard(scene, chance, middle):
    angle, pen = chance.uniform(-0.12, 0.12), ImageDraw.Draw(scene)
    case, key, letter = [("#18181a", "#38383c", "#ddd"), ("#909398", "#eee", "#333")][
        chance.integers(2)
    ]
    pen.polygon(xy(box(middle, 1220, 370, angle)), case)
    for row, column in np.ndindex(5, 17):
        place = middle + 68 * complex(column - 8.2 + row % 3 / 4, row - 2) * np.exp(1j * angle)
        pen.polygon(xy(box(place, 57, 57, angle)), key)
        write(scene, place, chr(chance.integers(65, 91)), 22, letter)


def letter(scene, chance, middle):
    sheet, angle = Image.new("RGB", SIZE, "#e8e8e6"), chance.uniform(-0.4, 0.4)
    text = "\n".join(" ".join(chance.choice(WORDS, 9)) for _ in range(27))
    write(sheet, middle, text, 21)
    lay(scene, sheet.rotate(-np.degrees(angle), center=xy(middle)[0]), box(middle, 600, 800, angle))


def biro(scene, chance, middle):
    along = 230j * np.exp(1j * chance.uniform(-0.2, 0.2)) * np.array([-1, 1])
    stroke(scene, middle + along + 6 + 8j, (0, 0, 0, 70), 30)
    stroke(scene, middle + along * 1.1, "#999", 9)
    stroke(scene, middle + along, chance.choice(["#14329b", "#151515", "#c22", "#283"]), 26)
    stroke(scene, middle + along * 0.9 - 5, (255, 255, 255, 110), 4)


def hand(scene, chance, tips):
    """Draw a hand that reaches in from the right, as far as `tips`."""
    skin = np.array([(226, 172, 145), (172, 118, 84), (98, 62, 44)][chance.integers(3)])
    fingers = [(35 - 105j, 330 - 70j), (-30j, 330 - 20j), (25 + 45j, 330 + 35j)]
    fingers += [(95 + 125j, 340 + 90j), (230 - 220j, 420 - 70j)]
    parts = [*((finger, 64) for finger in fingers), ((370 + 10j, 900 + 130j), 235)]
    for inset in np.linspace(0, 0.8, 8):  # lighter towards the middle, so that it looks round
        color = tuple((skin * (0.6 + 0.45 * inset**0.5)).astype(int))
        for ends, width in parts:
            stroke(scene, tips + np.array(ends), color, width * (1 - inset))
