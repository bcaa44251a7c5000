"""Everyone's chance through a game, as a picture that reads at 290 px wide.

It has figures but no words, since Pillow's own font has no Cyrillic. The caption is its legend.
"""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.solver.palette import SEAT_COLOURS
from rules.strategy.values import Review

# Lengths are in pixels of a phone's preview. The picture is sent larger, and drawn larger still
# because Pillow does not smooth lines.
_WIDTH, _HEIGHT = 290, 210
_SENT_SCALE, _DRAWN_SCALE = 3, 6
_LEFT, _RIGHT, _TOP, _BOTTOM = 41, 278, 13, 185
_TEXT_SIZE = 12
_MOST_TURN_LABELS = 9
_PAPER, _GRID, _INK, _HIGHLIGHT = "#ffffff", "#d9dde2", "#4a5159", "#e9edf2"


def chart(review: Review) -> bytes:
    """A PNG with a line per seat. The winners' are bold, and the turning point is shaded."""
    canvas = _Canvas(turns=len(review.chances) - 1)
    canvas.shade(review.turning_point.turn)
    canvas.grid()
    results = review.chances[-1]
    for seat in sorted(range(len(results)), key=results.__getitem__):
        canvas.line([row[seat] for row in review.chances], SEAT_COLOURS[seat], results[seat] > 0)
    point = review.turning_point
    canvas.dot(point.turn + 1, point.after, SEAT_COLOURS[point.seat])
    if len(winners := [SEAT_COLOURS[seat] for seat, share in enumerate(results) if share]) > 1:
        canvas.tie(winners)
    return canvas.png()


class _Canvas:
    """A drawing whose x axis is the turn, and whose y axis is the chance of winning."""

    def __init__(self, turns: int) -> None:
        self._turns = turns
        # With a palette, the large drawing takes a quarter of the memory.
        self._image = Image.new("P", (_WIDTH * _DRAWN_SCALE, _HEIGHT * _DRAWN_SCALE), _PAPER)
        self._draw = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(_TEXT_SIZE * _DRAWN_SCALE)

    def shade(self, turn: int) -> None:
        self._draw.rectangle([self._at(turn, 1), self._at(turn + 1, 0)], _HIGHLIGHT)

    def grid(self) -> None:
        for percent in range(0, 101, 25):
            start, end = self._at(0, percent / 100), self._at(self._turns, percent / 100)
            self._draw.line([start, end], _GRID, _DRAWN_SCALE)
            self._label(start[0] - 6 * _DRAWN_SCALE, start[1], f"{percent}%", "rm")
        steps = (digit * 10**power for power in range(6) for digit in (1, 2, 5))
        step = next(step for step in steps if self._turns // step <= _MOST_TURN_LABELS)
        for turn in range(step, self._turns + 1, step):
            x, y = self._at(turn, 0)
            self._draw.line([(x, y), (x, y + 4 * _DRAWN_SCALE)], _GRID, _DRAWN_SCALE)
            self._label(x, y + 8 * _DRAWN_SCALE, str(turn), "mt")

    def line(self, chances: list[float], colour: str, bold: bool) -> None:
        points = [self._at(turn, chance) for turn, chance in enumerate(chances)]
        width = (3.5 if bold else 2) * _DRAWN_SCALE
        self._draw.line(points, colour, round(width), joint="curve")
        for end in points[0], points[-1]:
            self._draw.circle(end, width * 0.8, colour)

    def tie(self, winners: list[str]) -> None:
        """The lines of a tie end in one point, which is cut up between them like a pizza."""
        x, y = self._at(self._turns, 1 / len(winners))
        radius, degrees = 8 * _DRAWN_SCALE, 360 / len(winners)
        for number, colour in enumerate(winners):
            box = (x - radius, y - radius, x + radius, y + radius)
            self._draw.pieslice(box, number * degrees - 90, (number + 1) * degrees - 90, colour)

    def dot(self, turn: int, chance: float, colour: str) -> None:
        centre = self._at(turn, chance)
        self._draw.circle(centre, 5.5 * _DRAWN_SCALE, _PAPER, colour, round(2.5 * _DRAWN_SCALE))

    def png(self) -> bytes:
        """Scale the drawing down. That needs full colour, so it goes in strips to save memory."""
        sent = Image.new("RGB", (_WIDTH * _SENT_SCALE, _HEIGHT * _SENT_SCALE))
        for y in range(_HEIGHT):
            box = (0, y * _DRAWN_SCALE, self._image.width, (y + 1) * _DRAWN_SCALE)
            strip = self._image.crop(box).convert("RGB").reduce(_DRAWN_SCALE // _SENT_SCALE)
            sent.paste(strip, (0, y * _SENT_SCALE))
        file = BytesIO()
        sent.save(file, "PNG")
        return file.getvalue()

    def _label(self, x: float, y: float, text: str, anchor: str) -> None:
        self._draw.text((x, y), text, _INK, self._font, anchor)

    def _at(self, turn: int, chance: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * turn / self._turns
        y = _BOTTOM + (_TOP - _BOTTOM) * chance
        return x * _DRAWN_SCALE, y * _DRAWN_SCALE
