"""Standings, records, and being forgotten."""

import json

import pytest

from rules import Record, replay
from tests.scenes.test_guests import seat_guest

TWO, ONE = "MMMMCCCC ", "MMMMCSTP "


async def win(group, winner, loser):
    """Five tokens in all: the winner takes two a turn, and the loser one."""
    await winner.says("/newgame")
    await loser.taps("🙋")
    await group.configure(winner, tokens=5)
    if f"{winner.person.name} starts" not in group.board.text:
        await winner.plays("👥 🔄")
    group.stage.script(TWO + ONE + TWO)
    await winner.taps("▶️")
    for player in (winner, loser, winner):
        await player.taps("✋")


async def test_top_ranks_this_month_and_all_time(stage, group, anna, boris):
    assert (await anna.says("/top")).startswith("No game has been finished")
    await win(group, anna, boris)
    await win(group, anna, boris)
    await stage.wait(31 * 24 * 3600)
    await win(group, boris, anna)
    assert (await anna.says("/top")).splitlines() == [
        *("🏆 Wins: this month", "🥇 Boris — 1 win of 1", "▫️ Anna — 0 wins of 1", ""),
        *("🏆 Wins: all time", "🥇 Anna — 2 wins of 3", "🥈 Boris — 1 win of 3"),
    ]
    assert (await anna.within(stage.group("Work")).says("/top")).startswith("No game")


async def test_stats_and_badges_which_are_named_only_when_first_earned(group, anna, boris):
    assert (await anna.says("/stats")).startswith("You have not finished")
    badges = []
    for winner, loser in [(anna, boris), (boris, anna)] + [(anna, boris)] * 4:
        await win(group, winner, loser)
        badges.append([line.split(" — ")[0] for line in group.last.text.split("badges\n")[1:]])
    assert badges == [
        *(["Anna: ⚡ Double order"], ["Boris: ⚡ Double order"], [], []),
        *(["Anna: 🎩 Hat trick"], []),
    ]
    assert (await anna.says("/stats")).splitlines()[:5] == [
        *("📊 Anna", "Games: 6 · wins: 5", "Best turn: 🍕🍕", "Busts: 0", "Wins in a row: 4")
    ]


async def test_games_with_computers_count_apart(group, anna, boris):
    await win(group, anna, boris)
    await anna.says("/newgame")
    await anna.taps("🤖")
    await anna.taps("▶️")
    await group.play_on()
    top = await anna.says("/top")
    assert "🏆 Wins: this month and all time\n🥇 Anna — 1 win of 1\n" in top
    assert "🤖 With computers: this month and all time\n" in top
    assert (await anna.says("/stats")).count("Games: 1 ") == 2


async def test_record_sends_the_last_finished_game(stage, group, anna, boris):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    await group.start_game(anna, boris)
    caption = await boris.says("/record")
    record = Record.from_json(json.loads(group.last.document.content))
    assert "verify" in group.last.text
    assert "<" not in group.last.text
    assert [record] == stage.records()
    assert record.seed_sha256 in caption
    assert replay(record).is_over


async def test_forgetme_asks_first_and_only_its_sender_can_answer(stage, group, anna, boris):
    await win(group, anna, boris)
    assert "/forgetme" in await anna.says("/privacy")
    await anna.says("/forgetme")
    assert (await boris.taps("Yes")).startswith("That question is for somebody else")
    assert await anna.taps("No") == "Nothing is erased."
    assert stage.records()[0].players == ("Anna", "Boris")


async def test_forgetme_erases_a_person_everywhere_and_leaves_the_others_whole(
    stage, group, boris, vera
):
    zoe = group.person("Zenobia")
    await win(group, zoe, boris)
    ending = group.board
    work = stage.group("Work")
    await zoe.within(work).says("/newgame")
    await seat_guest(zoe.within(work), "Xanthippe")
    for other in (boris, vera):
        await other.within(work).taps("🙋")
    await zoe.within(work).taps("▶️")
    alone = zoe.in_private
    await alone.says("/newgame")
    await seat_guest(alone, "Xerxes")
    await alone.place.configure(alone, tokens=5)
    await alone.taps("▶️")
    await alone.place.play_on()
    before = await boris.says("/stats")
    figures = "SELECT * FROM {} JOIN players ON id = player_id WHERE user_id IS NOT ?"
    assert stage.query(figures.format("badges"), boris.person.id)

    await alone.says("/forgetme")
    assert await alone.taps("Yes") == "Done. I have forgotten you."

    on_disk = b"".join(path.read_bytes() for path in stage.database.parent.glob("games.db*"))
    for trace in (b"Zenobia", b"Xanthippe", b"Xerxes", zoe.person.id.to_bytes(6)):
        assert trace not in on_disk
    assert boris.person.id.to_bytes(6) in on_disk
    for table in ("results", "tallies", "badges"):
        assert stage.query(figures.format(table), boris.person.id) == []
    assert work.mover.person == boris.person
    assert "Zenobia" not in work.board.text
    await work.play_on()
    assert [record.players for record in stage.records()] == [
        ("(erased)", "Boris"),
        ("(erased)", "(erased)", "Boris", "Vera"),
    ]
    assert stage.records()[0].scores == (4, 1)
    assert replay(stage.records()[1]).is_over
    assert await boris.says("/stats") == before
    assert "all time\n▫️ Boris — 0 wins of 1" in await boris.says("/top")
    await boris.taps("🔁", ending)
    assert "Playing: Boris (host)\n" in group.board.text


async def test_a_best_turn_outlasts_a_worse_game_in_the_same_month(group, anna, boris):
    await win(group, anna, boris)
    await win(group, boris, anna)
    assert "Best turn: 🍕🍕\n" in await anna.says("/stats")


async def test_when_one_of_two_is_forgotten_the_other_can_do_what_the_board_says(
    group, anna, boris
):
    await group.start_game(anna, boris, dice=ONE)
    await anna.taps("✋")
    await anna.says("/forgetme")
    await anna.taps("Yes")
    (board,) = group.said
    assert board.text.endswith("To start afresh: /newgame")
    assert "Anna" not in board.text
    await boris.says("/newgame")
    await boris.taps("End it")
    assert "Playing: Boris (host)\n" in group.last.text


async def test_forgetme_takes_a_private_games_board_away_from_wherever_it_is_sent(anna):
    alone = anna.in_private
    for asker in (alone, anna):
        await alone.says("/newgame")
        await alone.plays("🤖 ▶️")
        await asker.says("/forgetme")
        await asker.taps("Yes")
        assert alone.place.said == asker.place.said == []


async def forget(human):
    await human.in_private.says("/forgetme")
    await human.in_private.taps("Yes")


@pytest.mark.may_log("asks for a pause")
async def test_a_reply_that_still_waits_for_somebody_is_dropped_when_they_are_erased(
    stage, group, anna, boris
):
    group.chat.slow_mode = 60
    for human, command in ((boris, "/help"), (anna, "/id"), (boris, "/id")):
        await human.says(command)
    await forget(anna)
    await stage.wait(170)
    said = "".join(each.text for each in group.said)
    assert [str(each.person.id) in said for each in (anna, boris)] == [False, True]


async def test_an_erasure_does_not_bring_a_deleted_board_back(group, anna, boris, vera):
    await vera.says("/newgame")
    await vera.says("/leave")
    await group.start_game(anna, boris)
    board = group.board
    for each in group.said:
        group.chat.delete(each)
    await forget(vera)
    assert group.said == []
    await anna.presses(board.buttons[0], board)
    assert group.mover


async def test_an_erased_name_leaves_the_ending_on_a_shared_card(group, anna, boris):
    card = await anna.posts_a_card()
    for each in (anna, boris):
        await each.taps("🙋")
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    await group.play_on()
    await forget(anna)
    assert ("Anna" in card.text, "Boris" in card.text) == (False, True)
