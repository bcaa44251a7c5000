"""The demo with scripted dice, and a camera pointed at it."""

import io
import math
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image, ImageDraw

from bot.demo.stage import open_stage
from rules import Dice, seeded_roll
from tests.browser.visitor import visit

FOLDER = Path(__file__).parents[3] / "docs" / "pictures"
_SCREEN = {"width": 360, "height": 760}
_SCALE = 2
_FILM_SIZE = (450, 950)
_SHEET_COLUMNS = 5
_SHEET_GAP = 12
# Without these two, every picture would change at every run.
_MONDAY = datetime(2026, 6, 1, 12, tzinfo=UTC).timestamp()
_STOPPED_CLOCK = "Date.prototype.toLocaleTimeString = () => '18:30'"


class Studio:
    def __init__(self, visitor, telegram, family, rolls):
        self.visitor = visitor
        self.telegram = telegram
        self.family = family
        self._rolls = rolls
        self._frames = []
        self._exhibits = []

    def will_roll(self, *rolls):
        """Add to the script, which starts at the first roll. After it come a fixed seed's dice."""
        self._rolls.extend(map(Dice.parse, rolls))

    def start_script_over(self, *rolls):
        """Each order counts its rolls from the first again, so each needs a script of its own."""
        self._rolls.clear()
        self.will_roll(*rolls)

    async def photograph(self, name):
        self.save_row(name, await self.close_up(messages=2))

    async def close_up(self, messages, height=0):
        """The phone, made just tall enough for so many messages, and at least `height` pixels."""
        page = self.visitor.page
        top = (await self.visitor.messages.nth(-messages).bounding_box())["y"]
        room = (await page.locator("#messages").bounding_box())["y"]
        needed = round(_SCREEN["height"] + room - top + 5)
        await page.set_viewport_size({**_SCREEN, "height": max(needed, height // _SCALE)})
        await self.hide_toast()
        screen = await self._screen()
        await page.set_viewport_size(_SCREEN)
        return screen

    async def hide_toast(self):
        await self.visitor.toast.evaluate("toast => toast.replaceChildren()")

    async def exhibit(self):
        """Add the screen to the gallery. No screen in it may have a label cut."""
        assert await self.visitor.cut_labels() == []
        await self.hide_toast()
        self._exhibits.append((await self._screen()).reduce(_SCALE))

    def save_gallery(self, name):
        self._save_sheet(name, self._exhibits, _SHEET_COLUMNS)

    def save_row(self, name, *screens):
        self._save_sheet(name, screens, len(screens))

    def _save_sheet(self, name, screens, columns):
        width, height = (side + _SHEET_GAP for side in screens[0].size)
        rows = math.ceil(len(screens) / columns)
        size = (width * columns - _SHEET_GAP, height * rows - _SHEET_GAP)
        sheet = Image.new("RGB", size, "#25292e")
        for index, screen in enumerate(screens):
            row, column = divmod(index, columns)
            sheet.paste(screen, (column * width, row * height))
        _with_few_colours(sheet).save(self._path(name), optimize=True)

    async def film(self, seconds):
        self._frames.append((await self._screen(), seconds))

    async def film_tap(self, *parts, then=1.8):
        """A finger on the button, and then what came of it."""
        box = await self.visitor.button(*parts).bounding_box()
        x, y = (box["x"] + box["width"] * 0.8) * _SCALE, (box["y"] + box["height"] / 2) * _SCALE
        touched = self._frames[-1][0].copy()
        pen = ImageDraw.Draw(touched, "RGBA")
        pen.circle((x, y), 24 * _SCALE, fill="#ffffff70", outline="white", width=3 * _SCALE)
        self._frames.append((touched, 0.5))
        await self.visitor.tap(*parts)
        await self.visitor.labels()
        await self.film(then)

    def save_film(self, name):
        frames = [frame.resize(_FILM_SIZE, Image.Resampling.LANCZOS) for frame, _ in self._frames]
        # With one palette for all, a frame stores only what has changed.
        strip = Image.new("RGB", (_FILM_SIZE[0], _FILM_SIZE[1] * len(frames)))
        for index, frame in enumerate(frames):
            strip.paste(frame, (0, _FILM_SIZE[1] * index))
        palette = _with_few_colours(strip)
        first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
        durations = [round(seconds * 1000) for _, seconds in self._frames]
        first.save(self._path(name), save_all=True, append_images=rest, duration=durations, loop=0)

    def _path(self, name):
        """`board.png` in English, `board-ru.png` in Russian."""
        path, language = FOLDER / name, self.family.language
        return path if language == "en" else path.with_stem(f"{path.stem}-{language}")

    async def _screen(self):
        await self.visitor.page.mouse.move(0, 0)
        await self.visitor.page.evaluate("document.activeElement.blur()")
        return Image.open(io.BytesIO(await self.visitor.page.screenshot())).convert("RGB")


def _with_few_colours(image):
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


@asynccontextmanager
async def open_studio(browser, language):
    rolls = []

    def dice(seed, number, count):
        rolled = rolls[number] if number < len(rolls) else seeded_roll(seed, number, count)
        assert len(rolled) == count, f"roll {number} needs {count} dice"
        return rolled

    async with (
        open_stage(
            language=language,
            calls_per_minute=0,
            seed=lambda: bytes(32),
            dice=dice,
            starts_at=_MONDAY,
        ) as stage,
        visit(
            browser, stage.url, _SCREEN, device_scale_factor=_SCALE, timezone_id="UTC"
        ) as visitor,
    ):
        await visitor.page.evaluate(f"() => {{ {_STOPPED_CLOCK} }}")
        await visitor.open_chat("group")
        yield Studio(visitor, stage.telegram, stage.families[language], rolls)
