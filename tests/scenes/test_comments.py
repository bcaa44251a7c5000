"""A game and the comments on a channel's post, which Telegram's apps show apart from the chat."""

import pytest

from tests.scenes.test_rematch import win_at_once
from tests.stage import signed


@pytest.fixture
def group(stage):
    return stage.group(supergroup=True)


@pytest.fixture
def post(group):
    return group.chat.channel_post("Pizza tonight")


def last_command(group):
    return next(each for each in reversed(group.chat.messages) if each.text.startswith("/"))


async def test_a_game_among_comments_is_pointed_to_by_the_command_that_opened_it(
    group, post, anna, boris
):
    await anna.says("/newgame", reply_to=post)
    opened_by = last_command(group)
    assert (await boris.says("/board")).endswith(f"/{opened_by.id}")


async def test_from_the_comments_the_link_leads_to_ones_own_command_in_the_main_chat(
    group, post, anna, boris
):
    await anna.says("/newgame")
    assert (await boris.says("/board", reply_to=post)).endswith(f"/{last_command(group).id}")
    assert group.board.thread is None


async def test_newgame_from_elsewhere_announces_only_a_seat_that_is_new(post, anna, boris):
    await anna.says("/newgame", reply_to=post)
    assert (await anna.says("/newgame")).startswith("The game is elsewhere")
    assert (await boris.says("/newgame", anonymous=True)).startswith("The game is elsewhere")
    assert (await boris.says("/newgame")).startswith("Boris is in! The game is elsewhere")


async def test_a_rematch_takes_the_place_of_no_message_but_its_ending(group, post, anna, boris):
    await anna.says("/newgame", reply_to=post)
    await boris.taps("🙋")
    again = signed(await win_at_once(anna), "🔁")
    top = await anna.says("/top", reply_to=post)
    other = group.last
    await anna.presses(again, other)
    assert (other.text, "▶️ Start" in group.labels) == (top, True)
