"""The database is locked, deleted, damaged or put back, and the bot is never wrong in silence."""

import shutil
import sys

import pytest

from bot.app import CannotRun
from bot.handlers import routes
from bot.handlers.response import Response
from bot.version import version
from storage import facts
from storage.backup import back_up
from tests.service.faults import full_disk, locked, zero_first_page

BUSY = "I could not save that: my database is busy. Try again in a moment."


def too_large(room, _):
    facts.put(room.db, "too large", "x" * 1_500_000)
    return Response()


@pytest.mark.parametrize("restart", [False, True])
async def test_under_a_lock_a_departure_waits_and_a_tap_is_refused_for_good(
    stage, group, anna, boris, vera, restart, caplog
):
    work = stage.group("Work")
    await group.start_game(anna, boris, vera, dice="MMCCSSTP")
    await anna.within(work).says("/newgame")
    with locked(stage):
        group.chat.leave(anna.person)
        await stage.wait(1)
        await anna.within(work).taps("🤖")
        await stage.wait(1)
        assert anna.within(work).last_tap.answer.text == BUSY
        await stage.wait(12)
        assert stage.telegram.pending_updates == 2
        if restart:
            await stage.stop()
    await (stage.start() if restart else stage.wait(1))
    assert (group.mover, stage.telegram.pending_updates) == (boris, 0)
    assert "Cook" not in work.board.text
    assert "write lock" in caplog.text


async def test_commands_that_wait_are_told_so_once_and_keep_their_order(
    stage, group, anna, boris, caplog
):
    await anna.says("/newgame")
    with locked(stage):
        await boris.says("/join")
        await boris.says("/leave")
        await stage.wait(5)
    await stage.wait(1)
    assert [each.text for each in group.said[1:]] == [
        "I could not save that yet. I will do it as soon as I can.",
        *("Boris is in!", "Boris leaves the table."),
    ]


async def test_a_tap_does_not_wait_behind_a_command_of_its_own_chat(
    stage, group, anna, boris, caplog
):
    await anna.says("/newgame")
    with locked(stage):
        await boris.says("/join")
        await anna.taps("🤖")
        await stage.wait(2)
        answer = anna.last_tap.answer
    await stage.wait(1)
    assert (answer and answer.text) == BUSY
    assert "Playing: Anna (host), Boris\n" in group.board.text


async def test_a_command_that_was_promised_is_not_passed_over_as_old(
    stage, group, anna, boris, vera, caplog
):
    await anna.says("/newgame")
    with locked(stage):
        await boris.says("/join")
        await vera.says("/join")
        await stage.wait(1)
        stage.clock.move_to(stage.clock.tick() + 3600)
        await stage.wait(1)
    await stage.wait(1)
    assert "Playing: Anna (host), Boris, Vera\n" in group.board.text


async def test_under_a_lock_what_only_reads_is_answered(stage, anna, caplog):
    await anna.says("/newgame")
    with locked(stage):
        assert "Four matching dice" in await anna.says("/rules")


async def test_a_bot_that_starts_under_a_lock_refuses_taps_promptly(
    stage, group, anna, boris, caplog
):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    await stage.stop()
    with locked(stage):
        await stage.start()
        assert await anna.taps("✋") == BUSY
    assert await anna.taps("✋") == "🍕 You take 1 token!"


@pytest.mark.parametrize("room", [0, 16_000])
async def test_on_a_full_disk_a_departure_waits_and_what_only_reads_is_answered(
    stage, group, anna, boris, vera, room, caplog
):
    await group.start_game(anna, boris, vera)
    with full_disk(stage, room):
        group.chat.leave(anna.person)
        await stage.wait(1)
        await boris.in_private.says("/rules")
        await stage.wait(30)
        assert any("Four matching dice" in each.text for each in boris.in_private.place.said)
        assert group.mover is anna
    await stage.wait(1)
    assert group.mover is boris


async def test_an_update_too_large_for_the_disk_costs_other_chats_no_tap(
    stage, group, anna, boris, vera, monkeypatch, caplog
):
    monkeypatch.setitem(routes.COMMANDS, "top", routes.Route(too_large))
    await group.start_game(anna, boris, dice="MMMMCSTP")
    with full_disk(stage, room=1_000_000):
        await vera.in_private.says("/top")
        await anna.taps("✋")
        await stage.wait(1)
    assert anna.last_tap.answer.text == "🍕 You take 1 token!"


async def test_an_update_that_always_fails_is_given_up_though_nobody_else_saves_anything(
    stage, group, anna, monkeypatch, caplog
):
    monkeypatch.setitem(routes.COMMANDS, "top", routes.Route(too_large))
    with full_disk(stage, room=1_000_000):
        await anna.says("/top")
        await anna.says("/newgame")
        await stage.wait(15)
    assert stage.telegram.pending_updates == 0
    assert any("disk may be full" in each.text for each in group.said)
    assert "Anna (host)" in group.board.text


@pytest.mark.parametrize("trouble", [locked, full_disk])
async def test_the_owners_first_status_needs_nothing_saved(stage, anna, trouble, caplog):
    await stage.restart(owner_id=anna.person.id)
    await anna.says("/newgame")
    with trouble(stage):
        await anna.in_private.says("/status")
        assert any(version() in each.text for each in anna.in_private.place.said)
        assert stage.telegram.pending_updates == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete an open file")
@pytest.mark.parametrize("pattern", ["games.db*", "games.db", "games.db-wal"])
async def test_files_deleted_under_the_bot_stop_it_and_its_games_are_rescued(
    stage, group, anna, boris, pattern, caplog
):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    running, stage.running = stage.running, None
    for path in stage.database.parent.glob(pattern):
        path.unlink()
    with pytest.raises(CannotRun, match=r"deleted or replaced.*games\.db\.rescued"):
        await running
    with pytest.raises(CannotRun, match=r"has its games.*delete any -wal"):
        await stage.start()
    for path in stage.database.parent.glob("games.db-*"):
        path.unlink()
    stage.database.with_suffix(".db.rescued").replace(stage.database)
    await stage.start()
    assert await anna.taps("✋") == "🍕 You take 1 token!"


async def test_a_damaged_page_is_named_with_its_cure_and_stops_the_next_start(
    stage, group, anna, boris, caplog
):
    await group.start_game(anna, boris)
    zero_first_page(stage, "games")
    assert "needs repair" in await anna.taps("🎲")
    assert "Restore a backup" in caplog.text
    await stage.wait(600)
    assert len(caplog.records) < 100  # the timers' tries grow further apart
    with pytest.raises(CannotRun, match=r"is damaged.*Restore a backup"):
        await stage.restart()


async def test_a_damaged_index_is_named_at_the_start(stage, group, anna, boris, caplog):
    await group.start_game(anna, boris)
    ((index,),) = stage.query("SELECT name FROM sqlite_master WHERE sql LIKE '%INDEX%(due_at)%'")
    await stage.stop()
    zero_first_page(stage, index)
    await stage.start()
    assert "Restore a backup" in caplog.text


async def test_after_a_restore_a_lost_games_buttons_are_old_buttons(stage, group, anna, boris):
    backup = stage.database.with_name("backup.db")
    back_up(stage.database, backup)
    await group.start_game(anna, boris, dice="MMMMCSTP")
    lost = group.board
    await stage.stop()
    await stage.wait(1)
    shutil.copy(backup, stage.database)
    await stage.start()
    await group.start_game(anna, boris, dice="MMMMCSTP")
    assert await anna.taps("✋", lost) == "That is an old button"


async def test_after_a_restore_a_tap_on_a_board_from_the_lost_future_brings_the_true_one(
    stage, group, anna, boris
):
    backup = stage.database.with_name("backup.db")
    await group.start_game(anna, boris, dice="MMMMCSTP")
    back_up(stage.database, backup)
    await anna.taps("✋")
    await stage.stop()
    shutil.copy(backup, stage.database)
    await stage.start()
    assert await boris.taps("🎲") == "That is an old button"
    assert group.mover is anna
