"""A grid is not taken for its half or its double."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from bench.art import art
from tests.tracer.test_grid import grid_of


def ruled(shades):
    """A cave with a line every 40 pixels, of these two shades by turns."""
    image = art("cave", 0, size=(36, 24), grid=False).image
    pen = ImageDraw.Draw(image, "RGBA")
    for number, at in enumerate(range(0, image.width, 40)):
        color = 255, 255, 255, shades[number % 2]
        pen.line((at, 0, at, image.height), color)
        pen.line((0, at, image.width, at), color)
    return image


@pytest.mark.parametrize(("shades", "square"), [((30, 24), 40), ((60, 15), 80)])
def test_only_much_fainter_lines_are_taken_for_the_joints_of_tiles(shades, square):
    assert grid_of(ruled(shades)).square == square


@pytest.mark.parametrize(("style", "square"), [("ink", 20.5), ("cave", 28.5), ("painted", 37.5)])
def test_lines_that_fall_by_turns_between_pixels_are_all_the_grids(style, square):
    drawn = art(style, 1, size=(36, 30), square=square)
    assert grid_of(Image.open(BytesIO(drawn.saved("JPEG", quality=60)))) == (square, (0, 0))
