"""One person in a private chat, against a computer."""

import pytest

from tests.scenes.test_guests import seat_guest
from tests.stage import signed

TWO, FIVE, BUST = "MMMMCCCC ", "MMMMCCCC SSSSTP TTTTP PPPP ", "MMMMMMMM MMMMMMM "


@pytest.fixture
def alone(anna):
    return anna.in_private


@pytest.fixture
async def welcome(alone):
    """With five tokens, five pizzas win a game in one turn."""
    await alone.says("/settings")
    await alone.plays("−5 −5 −5 Done")
    await alone.says("/start")
    return alone.place.last


async def test_play_starts_a_game_against_the_easiest_computer_at_once(alone, welcome):
    await alone.taps("Play")
    _, board = alone.place.said
    assert board.text.startswith("Anna\xa00 · 🤖\xa0Trainee\xa00\n")
    assert board.mentions == [alone.person]


async def test_play_leaves_an_open_table_as_it_is(stage, alone, welcome):
    await alone.says("/newgame")
    await alone.taps("Play", welcome)
    assert "Playing: Anna (host)\n" in alone.place.last.text
    await alone.plays("🤖 ▶️")
    assert await alone.taps("Play", welcome) == "A game is already on"
    assert len(stage.query("SELECT id FROM games")) == 1


async def test_the_play_button_of_an_older_welcome_still_opens_a_lobby(alone, welcome):
    await alone.presses("new")
    assert "▶️ Start" in alone.place.labels


async def test_each_win_offers_the_next_level_until_the_last(stage, alone, welcome):
    chat, offers = alone.place, []
    await alone.says("/newgame")
    await alone.plays("🤖 ⚙️ 👥 ⭐ ⭐")
    for begin, dice in [("▶️", FIVE), ("⭐", BUST + FIVE), ("⭐", FIVE)]:  # they start in turn
        stage.script(dice)
        await alone.taps(begin)
        await alone.plays("🍕 🍕 🍕 🍕")
        offers += [label for label in chat.labels if "⭐" in label]
    assert offers == ["⭐ Next level: Cook", "⭐ Next level: Chef"]
    await alone.taps("Play", welcome)
    assert "Chef" in chat.last.text


async def test_play_remembers_the_computer_through_a_game_with_guests_only(stage, alone, welcome):
    await alone.says("/newgame")
    stage.script(FIVE * 2)
    await alone.plays("🤖 ⚙️ 👥 ⭐ ▶️ 🍕 🍕 🍕 🍕")
    await alone.says("/newgame")
    await seat_guest(alone, "Misha")
    await alone.plays("▶️ 🍕 🍕 🍕 🍕")
    assert alone.place.is_over
    await alone.taps("Play", welcome)
    assert "Chef" in alone.place.last.text


async def test_the_next_level_does_not_inherit_the_wins_of_the_last(stage, alone, welcome):
    stage.script((BUST + TWO) * 3)
    await alone.plays("Play 🍕 🍕 🍕 🔁")
    for begin, dice in [("▶️", BUST + FIVE), ("⭐", FIVE)]:
        stage.script(dice)
        await alone.plays(f"{begin} 🍕 🍕 🍕 🍕")
    assert "evening: Anna\xa02 · 🤖\xa0Cook\xa00" in alone.place.last.text


async def test_a_loss_offers_no_next_level(stage, alone, welcome):
    stage.script((BUST + TWO) * 3)
    await alone.plays("Play 🍕 🍕 🍕")
    assert alone.place.last.text.startswith("🏁 🤖\xa0Trainee wins!")
    assert signed(alone.place.last, "⭐") is None


async def test_stats_shows_the_badges_still_to_earn(stage, alone, welcome):
    stage.script(FIVE)
    await alone.plays("Play 🍕 🍕 🍕 🍕")
    assert "Hat trick" in await alone.says("/stats")


async def test_in_a_group_the_private_play_button_only_opens_a_lobby(group, anna, welcome):
    await anna.says("/start")
    await anna.presses(signed(welcome, "Play"))
    assert "Playing: Anna (host)\n" in group.board.text


async def test_each_roll_is_shown_though_no_timer_runs(stage, alone, welcome):
    stage.script(FIVE)
    await alone.plays("Play 🍕")
    assert "Anna bakes and rolls" in alone.place.board.text


async def test_the_next_level_leaves_an_open_lobby_as_it_is(stage, alone, welcome):
    stage.script(FIVE)
    await alone.plays("Play 🍕 🍕 🍕 🍕")
    ending = alone.place.board
    await alone.taps("🔁")
    assert await alone.taps("⭐", ending) == "A new game is open, and you're in!"
    assert "Playing: Anna (host), 🤖\xa0Trainee\n" in alone.place.board.text
