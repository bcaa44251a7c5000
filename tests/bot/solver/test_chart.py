from io import BytesIO
from itertools import groupby
from unittest.mock import patch

import pytest
from PIL import Image, ImageColor, ImageDraw

from bot.solver import SEAT_MARKS
from bot.solver.chart import chart
from bot.solver.palette import SEAT_COLOURS
from rules.game import MAX_PLAYERS
from rules.strategy.values import Review, TurningPoint


def drawn(seats, turns):
    uneven = tuple((seat + 1) / sum(range(seats + 1)) for seat in range(seats))
    result = (1.0,) + (0.0,) * (seats - 1)
    point = TurningPoint(turns - 1, mover=0, seat=0, before=uneven[0], after=1.0)
    return Image.open(BytesIO(chart(Review((*[uneven] * turns, result), point, (), exact=True))))


def test_every_seat_has_a_mark_and_a_colour_of_its_own():
    assert len(set(SEAT_MARKS)) == len(set(SEAT_COLOURS)) == MAX_PLAYERS


@pytest.mark.parametrize(("seats", "turns"), [(2, 1), (3, 10), (8, 300)])
def test_the_chart_has_a_line_for_each_seat_and_no_other(seats, turns):
    image = drawn(seats, turns)
    used = {colour for _, colour in image.getcolors(image.width * image.height)}
    shown = [ImageColor.getrgb(colour) in used for colour in SEAT_COLOURS]
    assert image.format == "PNG"
    assert shown == [seat < seats for seat in range(MAX_PLAYERS)]


@pytest.mark.parametrize(("turns", "step"), [(9, 1), (10, 2), (45, 5), (60, 10), (300, 50)])
def test_the_turns_are_numbered_in_round_steps_and_each_number_has_a_tick(turns, step):
    with patch.object(ImageDraw.ImageDraw, "text") as written:
        image = drawn(2, turns)
    numbers = [int(call.args[1]) for call in written.call_args_list if call.args[1].isdigit()]
    assert numbers == list(range(step, turns + 1, step))
    y = image.height * 188 // 210  # just under the axis
    ink = [image.getpixel((x, y)) != (255, 255, 255) for x in range(image.width)]
    assert sum(is_inked for is_inked, _ in groupby(ink)) == len(numbers)
