"""A game as its players meet it: the taps, the buttons, and the minutes on the tests' clock."""

from statistics import mean

from bot.delivery import guard
from bot.screens.texts import LANGUAGES
from bot.screens.widths import fits
from tests.bench.strategy.report import heading, judge, show
from tests.service.faults import writes
from tests.stage import Stage, plain_move

GAMES = 150
PACED_GAMES = 4
THINKING = (guard.SECONDS + 0.01, 5)


async def board(folder):
    heading(f"{GAMES} seeded games of two in every language, by the top button, stopping at three")
    buttons, cut = [], 0
    async with Stage(folder) as stage:
        for number in range(GAMES):
            group, language = stage.group(), LANGUAGES[number % len(LANGUAGES)]
            await group.start_game(*(group.person(name, language) for name in ("Anna", "Boris")))
            while not group.is_over:
                shown = group.board
                buttons.append(len(shown.buttons))
                cut += sum(not fits(each.text, len(row)) for row in shown.rows for each in row)
                await group.mover.presses(plain_move(shown))
        records = stage.records()
    taps = len(buttons) / sum(len(record.turns) for record in records)
    tokens = mean(turn.tokens for record in records for turn in record.turns[:6])
    return [
        judge("taps a turn", f"{taps:.2f}", "at most 5", taps <= 5),
        judge("buttons a board", f"{mean(buttons):.2f}", "at most 5", mean(buttons) <= 5),
        judge(
            "tokens a turn, over the first six", f"{tokens:.2f}", "at least 2.65", tokens >= 2.65
        ),
        judge("labels cut", str(cut), "none", not cut),
    ]


async def minutes(folder):
    heading(f"Minutes that a default game takes under the flood limit, mean of {PACED_GAMES}")
    async with Stage(folder, pace=20) as stage:
        taken, spare_calls = {}, 0
        for seats in (2, 4, 8):
            for thinking in THINKING:
                games = [await _play(stage, seats, thinking) for _ in range(PACED_GAMES)]
                taken[seats, thinking] = mean(minutes for minutes, _ in games)
                spare_calls += sum(spare for _, spare in games)
            both = (taken[seats, thinking] for thinking in THINKING)
            show(f"{seats} players", "{:.1f} tapping at once, {:.1f} with 5 s a tap".format(*both))
        floods = sum(call.status == 429 for call in stage.telegram.calls)
    four = taken[4, THINKING[0]]
    return [
        judge("four players, tapping at once", f"{four:.2f}", "at most 4.3", four <= 4.3),
        judge(
            "calls beyond one a tap, and one a bust or five pizzas",
            *(str(spare_calls), "none", not spare_calls),
        ),
        judge("429s", str(floods), "none", not floods),
    ]


async def _play(stage, seats, thinking):
    """Returns the minutes from the first board to the ending, and the calls that were not due."""
    group, clock = stage.group(), stage.clock
    host, *others = (group.person(f"Player {number}") for number in range(seats))
    await host.says("/newgame")
    for other in others:
        await other.taps("🙋")
    await stage.wait(60)
    await host.taps("▶️")
    began, calls_before, taps, tapped = clock.tick(), len(writes(stage, group)), 0, None
    while "🏁" not in group.last.text:
        shown = group.last
        if shown.mentions and shown.rows != tapped:
            await stage.wait(thinking)
            tapped, taps = shown.rows, taps + 1
            await group.mover.presses(plain_move(shown))
        else:
            await stage.wait(clock.next_waking - clock.tick())
    turns = stage.records()[-1].turns
    dramas = sum(turn.end == "bust" or sum(len(s.bake) for s in turn.steps) == 5 for turn in turns)
    return (clock.tick() - began) / 60, len(writes(stage, group)) - calls_before - taps - dramas
