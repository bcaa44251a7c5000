"""A tap is judged by who taps, and then by its age: in a group, on a card and in private."""

import pytest

from tests.stage import Place, Stage, signed

TWO = "MMMMCCCC "
PAUSE = 20  # seconds after which a paced chat shows the next change at once


@pytest.fixture(params=[0, 20], ids=["unpaced", "paced"])
async def stage(request, tmp_path):
    async with Stage(tmp_path, pace=request.param) as stage:
        yield stage


@pytest.fixture(params=["group", "card"])
async def lobby(request, stage):
    """Anna and Boris are seated, and the game will take three turns. Vera looks on."""
    people = [stage.telegram.person(name) for name in ("Anna", "Boris", "Vera")]
    is_card = request.param == "card"
    place = Place(stage, stage.telegram.pair(*people[:2])) if is_card else stage.group()
    anna, boris, vera = map(place.enter, people)
    await (anna.posts_a_card() if is_card else anna.says("/newgame"))
    for player in (anna, boris):
        await calmly(player, "🙋")
    await calmly(anna, "⚙️ −5 −5 −5 Back")
    stage.script(TWO * 3)
    return anna, boris, vera


async def calmly(human, labels):
    for label in labels.split():
        await human.taps(label)
        await human.place.stage.wait(PAUSE)


def as_seen(human, sign):
    """A button of the board as it is now, to be tapped later by anybody."""
    message = human.place.board
    button = signed(message, sign)
    return lambda tapper: tapper.presses(button, message)


async def test_two_players_both_tap_start(lobby):
    anna, boris, vera = lobby
    start, *others = (as_seen(anna, sign) for sign in ("▶️", "🙋", "🤖", "⚖️", "⚙️"))
    assert await start(anna) == "Anna starts"
    for tap in (start, *others):
        assert await tap(boris) == await tap(anna) == "We have begun! It's Anna's turn"
        assert "has begun" in await tap(vera)


async def test_a_late_move_is_told_how_the_game_stands(lobby):
    anna, boris, vera = lobby
    await calmly(anna, "▶️")
    stop = as_seen(anna, "✋")
    assert await stop(anna) == "🍕 You take 2 tokens!"
    assert await stop(anna) == await stop(vera) == "Now it's Boris's turn"
    assert await stop(boris) == "New roll: 🍄🍄🍄🍄🧀🧀🧀🧀"


async def test_the_last_stop_is_tapped_twice_and_then_both_ask_for_a_rematch(stage, lobby):
    anna, boris, _ = lobby
    await calmly(anna, "▶️ ✋")
    await calmly(boris, "✋")
    stop = as_seen(anna, "✋")
    await stop(anna)
    assert await stop(anna) == await stop(boris) == "The game is over. Anna wins!"
    await stage.wait(PAUSE)
    again = as_seen(anna, "🔁")
    assert await again(anna) == "One more game!"
    assert await again(boris) == "A new game is open, and you're in!"
    assert await stop(boris) == "The game is over. Anna wins!"
    await stage.wait(PAUSE)
    stage.script(TWO)
    await calmly(anna, "▶️")
    assert await again(boris) == "We have begun! It's Boris's turn"


async def test_a_player_who_is_away_comes_back_by_a_board_that_is_rolls_behind(stage, lobby):
    anna, boris, vera = lobby
    await calmly(vera, "🙋")
    await calmly(anna, "▶️")
    hint, first_board = as_seen(anna, "💡"), anna.place.board
    leave = ":".join([*signed(first_board, "✋").data.split(":")[:3], "leave"])
    await calmly(anna, "✋")
    assert await vera.presses(leave, first_board) == "You have left the table"
    assert await vera.presses(leave, first_board) == "You have stepped away already"
    await stage.wait(PAUSE)
    assert "💤" in boris.place.board.text
    assert await hint(vera) == "Welcome back!"
    await stage.wait(PAUSE)
    assert "💤" not in boris.place.board.text


async def test_a_removed_player_is_not_brought_back_by_a_late_tap(stage, group, anna, boris, vera):
    await anna.says("/newgame")
    for player in (boris, vera):
        await calmly(player, "🙋")
    start = as_seen(anna, "▶️")
    await calmly(anna, "▶️")
    await anna.says("/remove")
    await calmly(anna, "Vera")
    assert (await start(vera)).startswith("You were removed")


async def test_late_taps_in_private(stage, anna):
    anna = anna.in_private
    await anna.says("/newgame")
    await calmly(anna, "🤖")
    stage.script(TWO + "SSSSTP")
    start = as_seen(anna, "▶️")
    await start(anna)
    assert await start(anna) == "We have begun! It's Anna's turn"
    await stage.wait(PAUSE)
    bake = as_seen(anna, "🍕")
    rolled = await bake(anna)
    assert await bake(anna) == "New roll: " + rolled.split()[-1]
