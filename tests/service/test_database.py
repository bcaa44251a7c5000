"""The database is locked, deleted, damaged or put back, and the bot is never wrong in silence."""

import sys

import pytest

from bot.running.uptime import CannotRun
from storage.backup import back_up
from storage.files import rescue_path
from storage.restore import restore
from tests.service.faults import BEFORE, failing_commits, full_disk, locked, zero_first_page
from tests.storage.samples import database_of, names_in


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(("trouble", "cure"), [(locked, "Close it"), (full_disk, "free space")])
async def test_while_nothing_can_be_saved_nothing_is_confirmed_and_then_all_is_done_in_order(
    stage, group, anna, boris, vera, trouble, cure, restart, caplog
):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    with trouble(stage):
        assert await anna.taps("✋") is None
        assert await vera.says("/join") == await vera.says("/leave") == ""
        await stage.wait(100)
        assert stage.telegram.pending_updates == 3
        assert caplog.text.count(cure) == 1
        if restart:
            await stage.stop()
    await (stage.start() if restart else stage.wait(15))
    assert (group.mover, stage.telegram.pending_updates) == (boris, 0)
    assert "Anna\xa01 · Boris\xa00 · Vera\xa00 💤" in group.board.text


@pytest.mark.may_log("write lock")
async def test_a_bot_that_starts_under_a_lock_serves_once_it_is_lifted(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    await stage.stop()
    with locked(stage):
        await stage.start()
        await anna.taps("✋")
    await stage.wait(1)
    assert group.mover is boris


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete an open file")
@pytest.mark.parametrize("pattern", ["games.db*", "games.db", "games.db-wal"])
@pytest.mark.may_log("is gone")
async def test_files_deleted_under_the_bot_stop_it_and_its_games_are_rescued(
    stage, group, anna, boris, pattern
):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    running, stage.running = stage.running, None
    for path in stage.database.parent.glob(pattern):
        path.unlink()
    with pytest.raises(CannotRun, match=r"deleted or replaced.*games\.db\.rescued"):
        await running
    with pytest.raises(CannotRun, match=r"has its games.*pizza-marathon restore"):
        await stage.start()
    restore(rescue_path(stage.database), stage.database)
    await stage.start()
    assert await anna.taps("✋") == "🍕 You take 1 token!"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete an open file")
@pytest.mark.may_log("is gone")
async def test_files_deleted_just_before_the_bot_is_stopped_are_rescued_too(
    stage, group, anna, boris
):
    await group.start_game(anna, boris)
    for path in stage.database.parent.glob("games.db*"):
        path.unlink()
    with pytest.raises(CannotRun, match="deleted or replaced"):
        await stage.stop()
    assert names_in(rescue_path(stage.database)) == ["Anna", "Boris"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not replace an open file")
@pytest.mark.may_log("is gone")
async def test_a_file_put_in_the_databases_place_is_not_spoilt_by_the_log_that_is_left(
    stage, group, anna, boris
):
    await group.start_game(anna, boris)
    running, stage.running = stage.running, None
    database_of(stage.database.with_name("other.db"), "Vera").replace(stage.database)
    with pytest.raises(CannotRun, match="deleted or replaced"):
        await running
    assert names_in(stage.database) == ["Vera"]
    assert names_in(rescue_path(stage.database)) == ["Anna", "Boris"]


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
    restore(backup, stage.database)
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
    restore(backup, stage.database)
    await stage.start()
    assert await boris.taps("🎲") == "That is an old button"
    assert group.mover is anna


@pytest.mark.may_log("cannot be written")
async def test_a_send_that_cannot_be_noted_is_not_repeated_while_the_bot_goes_down(
    stage, group, anna
):
    with failing_commits(lambda: BEFORE if group.said else None):
        await anna.says("/newgame")
        await stage.wait(60)
    assert len(group.said) == 1


@pytest.mark.may_log("is damaged")
async def test_a_send_that_damage_keeps_from_being_noted_is_not_repeated(stage, group, anna, boris):
    await group.start_game(anna, boris)
    zero_first_page(stage, "messages_by_chat")
    await stage.wait(600)
    assert len(group.said) == 2


async def test_after_a_restore_a_tap_on_a_copy_that_was_never_noted_leaves_a_board(
    stage, group, anna, boris
):
    backup = stage.database.with_name("backup.db")
    await group.start_game(anna, boris)
    back_up(stage.database, backup)
    await anna.says("/board")
    await stage.stop()
    restore(backup, stage.database)
    await stage.start()
    assert await boris.taps("🎲") == "It's Anna's turn"
    assert group.mover is anna
