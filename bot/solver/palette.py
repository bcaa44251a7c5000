"""A colour for each seat: a line in the chart, and the emoji that names it in the caption."""

_PALETTE = {
    "🔴": "#e0282e",
    "🔵": "#1d6fe0",
    "🟢": "#2fa83c",
    "🟠": "#ff8c00",
    "🟣": "#9b3fd1",
    "⚫": "#222222",
    "🟡": "#f0cc00",
    "🟤": "#86502c",
}
SEAT_MARKS: tuple[str, ...] = tuple(_PALETTE)
SEAT_COLOURS: tuple[str, ...] = tuple(_PALETTE.values())
