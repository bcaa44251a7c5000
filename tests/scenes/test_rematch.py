"""Who comes back for a rematch, and what 🔁 does when another table is already open."""

import pytest

from tests.scenes.test_guests import seat_guest
from tests.service.faults import tamper
from tests.stage import signed
from tests.stage.orders import rolls_of, take_turns

DAY = 24 * 3600


async def win_at_once(host):
    """Start the game in the open lobby, and win it with five pizzas. Returns the ending."""
    await host.place.configure(host, tokens=5)
    host.place.stage.script(rolls_of(5))
    await host.taps("▶️")
    await take_turns(host, 5)
    return host.place.board


@pytest.fixture
async def ending(anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    return await win_at_once(anna)


async def test_an_open_lobby_seats_a_player_of_the_last_game_and_nobody_else(
    group, ending, anna, boris, vera
):
    await anna.says("/newgame")
    assert (await vera.taps("🔁", ending)).startswith("The rematch is for the players")
    assert await boris.taps("🔁", ending) == "A new game is open, and you're in!"
    assert "Playing: Anna (host), Boris\n" in group.board.text


async def test_a_rematch_replaces_an_abandoned_lobby(stage, group, ending, anna):
    await anna.says("/newgame")
    await stage.wait(600)
    assert await anna.taps("🔁", ending) == "One more game!"
    assert "Playing: Anna (host), Boris\n" in group.board.text


async def test_a_rematch_never_ends_a_game_however_long_that_has_waited(
    stage, group, ending, anna, boris
):
    await anna.plays("🔁 ▶️")
    await stage.wait(DAY)
    await boris.taps("🔁", ending)
    assert group.mover is boris


async def test_a_blocked_player_is_not_seated_again(stage, group, ending, anna, boris):
    tamper(stage, "INSERT INTO blocked VALUES (?)", boris.person.id)
    await anna.taps("🔁")
    assert "Playing: Anna (host)\n" in group.board.text


async def test_a_player_who_was_away_at_the_end_is_not_seated_again(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris, vera, tokens=5, dice=rolls_of(5))
    await vera.says("/leave")
    await take_turns(anna, 5)
    await anna.taps("🔁")
    assert "Playing: Anna (host), Boris\n" in group.board.text


async def test_a_guest_does_not_come_back_without_their_owner(group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await seat_guest(boris, "Misha")
    await win_at_once(anna)
    group.chat.leave(boris.person)
    await anna.taps("🔁")
    assert "Playing: Anna (host)\n" in group.board.text


async def test_whoever_returns_to_the_chat_for_a_rematch_is_called_again(
    group, ending, anna, boris
):
    group.chat.leave(anna.person)
    await anna.taps("🔁")
    await anna.says("/leave")
    assert signed(group.board, "📣")


async def test_a_guest_who_has_been_forgotten_is_not_seated_again(group, anna):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await win_at_once(anna)
    await anna.says("/guests")
    await anna.plays("Forget Yes 🔁")
    assert "Playing: Anna (host)\n" in group.board.text
