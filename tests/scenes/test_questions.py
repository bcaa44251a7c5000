"""A question goes when it no longer applies, whether or not the bot has restarted since."""

import pytest

from storage.players import MOST_GUESTS
from tests.scenes.test_guests import seat_guest
from tests.service.faults import tamper
from tests.stage import Stage

TWO = "MMMMCCCC "


@pytest.mark.parametrize("command", ["/endgame", "/newgame", "/remove"])
@pytest.mark.parametrize("is_called_off", [False, True])
async def test_an_unanswered_question_goes_with_its_game(
    stage, group, anna, boris, vera, command, is_called_off
):
    await group.start_game(anna, boris, tokens=5, dice=TWO * 3)
    await anna.taps("✋")
    await boris.taps("✋")
    board = group.board
    await vera.says(command)
    question = group.last
    await stage.restart()
    assert not question.deleted
    if is_called_off:
        await anna.says("/endgame")
        await anna.taps("Yes")
    else:
        await anna.taps("✋", board)
    assert question.deleted
    assert stage.query("SELECT * FROM questions") == []


@pytest.mark.parametrize("taps", ["▶️", "⚙️ 🚪", "🤖 " * 6])
async def test_a_name_is_no_longer_asked_for_once_no_guest_can_sit(stage, group, anna, boris, taps):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await anna.taps("🧒")
    question = group.last
    await stage.restart()
    for label in taps.split():
        assert not question.deleted
        await anna.taps(label)
    assert question.deleted


async def test_a_name_that_is_typed_without_replying_answers_the_question(stage, anna):
    anna = anna.in_private
    await anna.says("/newgame")
    await anna.plays("🧒 🧒")
    assert "Anna (host), Misha" in await anna.says("Misha")
    await anna.says("/guests")
    await anna.taps("📝")
    await stage.restart()
    assert await anna.says("Mischa") == "The guest's name is now Mischa."
    assert not any(each.force_reply for each in anna.place.said)


async def test_whoever_goes_on_to_something_else_renames_nobody(anna):
    anna = anna.in_private
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await anna.says("/guests")
    await anna.taps("📝")
    question = anna.place.last
    await anna.says("/top")
    assert question.deleted
    assert "only buttons and commands" in await anna.says("hello")


async def test_whom_to_remove_goes_when_the_seats_that_it_names_have_moved(group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await anna.says("/remove")
    question = group.last
    await boris.says("/leave")
    assert question.deleted


async def test_no_question_keeps_anything_of_somebody_who_is_erased(
    stage, group, anna, boris, vera
):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    for player in (boris, vera):
        await player.taps("🙋")
    await anna.taps("▶️")
    await boris.says("/newgame")
    await anna.says("/endgame")
    await anna.says("/guests")
    await anna.taps("📝")
    await anna.in_private.says("/forgetme")
    await anna.in_private.taps("Yes")
    assert [each.text for each in group.said if "Anna" in each.text or "Misha" in each.text] == []
    assert stage.query("SELECT subject, asker FROM questions") == [("end", 0)]


async def test_a_busy_board_does_not_keep_a_question_waiting(tmp_path):
    async with Stage(tmp_path, pace=20) as stage:
        group = stage.group()
        anna, boris = group.person("Anna"), group.person("Boris")
        await anna.says("/newgame")
        await anna.taps("⚙️")
        lobby = group.board
        for second in range(25):
            await stage.wait(1)
            await anna.taps("+1", lobby)
            if second == 8:
                await boris.says("/endgame")
        assert group.last.text.startswith("End the game?")


async def test_one_person_keeps_only_so_many_guests_and_loses_none_from_before(stage, group, anna):
    limit = f"You can keep at most {MOST_GUESTS} guests here."
    await anna.says("/newgame")
    for number in range(MOST_GUESTS):
        await seat_guest(anna, f"Cousin {number}")
        if number % 7 == 6:
            await anna.says("/endgame")
            await anna.taps("Yes")
            await anna.says("/newgame")
    await anna.taps("🧒")
    assert limit in group.last.text
    assert limit in await anna.says("One more", reply_to=group.last)
    question = group.last
    tamper(stage, "INSERT INTO players (name, owner_id, chat_key) VALUES ('From before', 1, 1)")
    tamper(
        stage,
        "INSERT INTO regulars (chat_key, player_id, seen_at, came_at)"
        " SELECT 1, max(id), 1, 1 FROM players",
    )
    assert "From before" in await anna.says("from before", reply_to=question)
    assert stage.query("SELECT count(owner_id) FROM players") == [(MOST_GUESTS + 1,)]


async def test_a_question_stays_while_it_applies_as_others_come_and_go(group, anna, boris):
    await anna.says("/newgame")
    lobby = group.board
    await anna.taps("🧒")
    await anna.says("/endgame")
    await anna.says("/remove")
    _, name, end, remove = group.said
    await boris.taps("🙋", lobby)
    assert group.said == [lobby, name, end, remove]
    await boris.says("/leave")
    assert [each.deleted for each in (name, end, remove)] == [False, False, True]
    for label in ("🤖", "▶️"):
        await anna.taps(label, lobby)
    assert (name.deleted, end.deleted) == (True, False)
