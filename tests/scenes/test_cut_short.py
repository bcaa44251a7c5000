"""When a turn or a game is ended for its players, the chat is told what really happened."""

import pytest

from tests.scenes.test_guests import seat_guest
from tests.stage import Stage

ONE, TWO, NONE = "MMMMCSTP ", "MMMMCCCC ", "MMCCSSTP "
MOVED_ON = "The game has moved on, so nobody is removed yet. Read the question again."


@pytest.fixture
async def one_token_left(group, anna, boris):
    """Each has two tokens, and Boris has a pizza on the table."""
    await group.start_game(anna, boris, tokens=5, dice=TWO * 2 + "MMMMMMMM MMMMMMM " + ONE)
    await anna.taps("✋")
    await boris.taps("✋")
    await anna.taps("🍕")


async def test_the_question_says_that_a_removal_would_win_the_game(group, anna, one_token_left):
    assert (await anna.says("/remove")).endswith(
        "\n⚠️ If it is Boris, the turn ends, and Boris takes 1 token. "
        "That ends the game, and Boris wins."
    )
    await anna.taps("❌ Boris")
    assert group.last.text.startswith("🏁 Boris wins!")
    assert "🚫 Boris is removed from the game. Taken: 🍕\n" in group.last.text


async def test_the_question_covers_the_owner_of_a_guest_who_is_to_move(stage, group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await seat_guest(boris, "Misha")
    stage.script(ONE * 2 + TWO)
    await anna.plays("▶️ ✋")
    await boris.taps("✋")
    assert (await anna.says("/remove")).splitlines()[2:] == [
        f"⚠️ If it is {name}, the turn ends, and Misha takes 2 tokens. That does not end the game."
        for name in ("Boris", "Misha")
    ]


async def test_the_question_says_when_a_lost_turn_ends_the_last_round(stage, group, anna, boris):
    await anna.says("/newgame")
    await boris.plays("🙋 ⚖️")
    await group.configure(anna, tokens=5)
    stage.script(TWO * 3 + NONE)
    await anna.plays("▶️ ✋")
    await boris.taps("✋")
    await anna.taps("✋")
    assert (await anna.says("/remove")).endswith(
        "If it is Boris, the turn ends with no tokens. That ends the game, and Anna wins."
    )


async def test_a_removal_that_has_come_to_more_than_was_said_is_asked_again(
    group, anna, boris, vera
):
    await group.start_game(anna, boris, vera, dice=ONE + TWO)
    board = group.board
    assert "If it is Boris" not in await anna.says("/remove")
    question = group.last
    await anna.taps("✋", board)
    assert "Only the host" in await vera.taps("❌ Boris", question)
    assert await anna.taps("❌ Boris", question) == MOVED_ON
    assert "Boris takes 2 tokens" in question.text
    assert group.mover is boris
    assert await anna.taps("❌ Boris", question) == "🚫 Boris is removed from the game."
    assert "🚫 Boris is removed from the game. Taken: 🍕🍕" in group.board.text


async def test_a_removal_that_has_come_to_nothing_goes_ahead(group, anna, boris, vera):
    await group.start_game(anna, boris, vera, dice=ONE + TWO)
    await anna.taps("✋")
    board = group.board
    assert "Boris takes 2 tokens" in await anna.says("/remove")
    question = group.last
    await boris.taps("✋", board)
    assert "is removed" in await anna.taps("❌ Boris", question)


async def test_a_bust_is_seen_though_the_next_player_leaves_at_once(group, anna, boris, vera):
    await group.start_game(anna, boris, vera, dice="MMMMMMMM MMMMMMM " + NONE * 2)
    await anna.taps("🍕")
    await boris.says("/leave")
    assert "🔥 Anna goes bust, and burns 🍕\n🚪 Boris leaves the table.\n" in group.board.text


@pytest.mark.parametrize(
    ("who", "told"), [("Boris", "Boris calls"), ("Admin", "A chat admin calls")]
)
async def test_the_chat_is_told_who_called_a_game_off_and_the_score(group, anna, boris, who, told):
    await group.start_game(anna, boris, dice=TWO + ONE)
    await anna.taps("✋")
    await boris.taps("✋")
    caller = boris if who == "Boris" else group.person(who)
    group.chat.admins.add(caller.person)
    await caller.says("/endgame")
    await caller.taps("Yes")
    assert group.last.text.startswith(
        f"{told} the game off. The score was: Anna\xa02 · Boris\xa01."
    )


async def test_a_line_that_is_still_to_be_shown_names_nobody_who_has_been_erased(tmp_path):
    async with Stage(tmp_path, pace=20) as stage:
        group = stage.group()
        anna, boris = group.person("Anna"), group.person("Boris")
        for step in (anna.says("/newgame"), boris.taps("🙋"), anna.taps("▶️")):
            await step
            await stage.wait(15)
        await boris.says("/endgame")
        await boris.in_private.says("/forgetme")
        question = group.last
        for _ in range(4):  # these use up the chat's calls for a while
            await anna.says("/id")
        await boris.taps("Yes", question)
        await boris.in_private.taps("Yes")
        film = group.film()
        await stage.wait(30)
        assert any("Anonymous calls the game off" in frame.text for frame in film)
        assert not any("Boris" in each.text for each in (*film, *group.said))
