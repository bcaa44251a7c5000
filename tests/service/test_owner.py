"""What the bot's owner sees, and can do."""

import json
import logging

import pytest

from bot.demo.standin import ApiError
from bot.handlers import routes
from bot.running.uptime import CannotRun
from bot.running.version import version
from tests.bot.cli.program import until
from tests.service.faults import BEFORE, failing_commits, locked, zero_first_page
from tests.stage import Place

UNKNOWN = "I know no such command. See /help"


@pytest.fixture
async def owner(stage, group):
    owner = group.person("Olga").in_private
    assert await owner.says("/id") == f"Your id: {owner.person.id}"
    await stage.restart(owner_id=owner.person.id)
    return owner


@pytest.fixture
def command(stage, program):
    async def run(*arguments):
        status, out, err = await program.run(
            *map(str, arguments), DATABASE_PATH=str(stage.database)
        )
        assert (status, err) == (0, "")
        return out

    return run


def alerts(owner):
    return [each.text for each in owner.place.said if each.text.startswith("⚠️")]


async def test_status_is_for_the_owner_in_private_and_unknown_to_all_else(
    stage, group, anna, boris, owner, command
):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    await stage.wait(8 * 24 * 3600 + 3660)
    await anna.plays("🔁 ▶️")
    await group.play_on()
    await anna.plays("🔁 ▶️")
    await anna.says("/endgame")
    await anna.taps("Yes")
    await anna.says("/newgame")
    assert (await owner.says("/status")).splitlines() == [
        *(f"🍕 Pizza Marathon {version()}", "Up for 8 d 1 h 1 min", "Chats: 1 · live games: 1"),
        *("This week, finished: 1 · called off: 1", "Database: 0.2 MB"),
        *("The busiest chats, in games", f"{group.chat.id} — 1", "No errors in the last day."),
    ]
    assert await anna.in_private.says("/status") == UNKNOWN
    assert await owner.within(group).says(f"/status@{stage.telegram.username}") == UNKNOWN
    known = json.loads(await command("status", "--json"))
    assert known.items() >= {"version": version(), "chats": 1, "live_games": 1}.items()
    assert known["finished_games"] == 2
    assert "Finished games: 2\n" in await command("status")


async def test_with_no_owner_status_is_unknown_to_everybody(anna):
    assert await anna.in_private.says("/status") == UNKNOWN


@pytest.mark.may_log("cannot be written", "write lock")
async def test_the_owner_hears_of_a_kind_of_trouble_once_an_hour_though_nothing_can_be_saved(
    stage, group, anna, owner
):
    await anna.says("/newgame")
    with failing_commits(lambda: BEFORE):
        await anna.taps("🤖")
        await stage.wait(3700)
    with locked(stage):
        await stage.wait(10)
    assert [("disk" in each, "locked" in each) for each in alerts(owner)] == [
        *((True, False), (True, False), (False, True))
    ]
    assert not owner.place.last.silent


@pytest.mark.may_log("damaged", "was not saved")
async def test_the_owner_hears_of_damage_in_the_language_of_their_last_status(
    stage, group, anna, owner
):
    await owner.says("/language ru")
    await owner.says("/status")
    await anna.says("/newgame")
    zero_first_page(stage, "games")
    await anna.taps("🤖")
    assert "повреждена" in alerts(owner)[0]


@pytest.mark.may_log("is gone")
async def test_the_owner_hears_of_deleted_files_before_the_bot_stops(stage, owner):
    running, stage.running = stage.running, None
    stage.database.unlink()
    with pytest.raises(CannotRun):
        await running
    assert "deleted or replaced" in alerts(owner)[0]


@pytest.mark.may_log("conflict", "clock")
async def test_the_owner_hears_of_a_conflict_and_of_a_wrong_clock(stage, anna, owner):
    async def conflict(call, take_effect):
        if call.method == "getUpdates":
            raise ApiError.conflict("terminated by other getUpdates request")

    stage.clock.host_is_fast_by = 3600
    await stage.wait(1)
    stage.telegram.hook = conflict
    await anna.says("/help")
    await stage.wait(1800)
    assert [("clock" in each, "token" in each) for each in alerts(owner)] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.may_log("/top failed")
async def test_repeated_errors_are_told_and_counted_without_their_contents(
    stage, anna, owner, monkeypatch
):
    def fail(room, _):
        raise RuntimeError(room.caller.name)

    monkeypatch.setitem(routes.COMMANDS, "top", routes.Route(fail))
    for told in (0, 0, 0, 0, 1, 1):
        await anna.says("/top")
        assert len(alerts(owner)) == told
    assert (await owner.says("/status")).endswith("6 × Chat …: … failed")


@pytest.mark.may_log("/top failed")
async def test_errors_are_told_only_once_five_fall_within_ten_minutes(
    stage, anna, owner, monkeypatch
):
    def fail(room, _):
        raise RuntimeError

    monkeypatch.setitem(routes.COMMANDS, "top", routes.Route(fail))
    for seconds, told in [(151, 0)] * 6 + [(140, 1)]:
        await stage.wait(seconds)
        await anna.says("/top")
        assert len(alerts(owner)) == told


async def test_a_blocked_person_is_ignored_holds_nobody_up_and_loses_nothing(
    stage, group, anna, boris, vera, command
):
    await group.start_game(anna, boris, vera, dice="MMMMCSTP")
    assert await command("block", anna.person.id) == f"{anna.person.id} is blocked.\n"
    await until(lambda: "💤" in group.board.text)
    assert group.mover is boris
    assert await anna.says("/join") == await anna.in_private.says("/start") == ""
    assert await anna.taps("🎲") is None
    await command("unblock", anna.person.id)
    assert await anna.taps("🎲") == "Welcome back!"
    assert "Anna\xa01" in group.board.text


async def test_a_blocked_persons_game_with_computers_can_be_replaced(group, anna, boris, command):
    await anna.says("/newgame")
    await anna.plays("🤖 ▶️")
    await command("block", anna.person.id)
    await boris.says("/newgame")
    assert await boris.taps("End it") == "The game is ended."


async def test_a_blocked_chat_hears_nothing_even_as_a_supergroup_until_it_is_let_in(
    stage, group, anna, boris, command
):
    await group.start_game(anna, boris)
    await command("block", group.chat.id)
    await stage.wait(600)
    assert (await anna.taps("🎲"), group.board.edits) == (None, 0)
    new = Place(stage, group.chat.upgrade(("old", "new")))
    assert await anna.within(new).says("/board") == ""
    assert await command("unblock", new.chat.id) == f"{new.chat.id} is no longer blocked.\n"
    await until(lambda: new.said)
    assert new.mover.person is anna.person


async def test_a_blocked_group_can_neither_ask_nor_change_anything_as_a_supergroup(
    stage, group, anna, boris, command
):
    await group.start_game(anna, boris)
    await command("block", group.chat.id)
    new = Place(stage, group.chat.upgrade())
    before = stage.query("SELECT state FROM games")
    assert await anna.within(new).says("/help") == await anna.within(new).says("/leave") == ""
    assert stage.query("SELECT state FROM games") == before


async def test_the_log_says_when_the_bot_is_added_or_removed(stage, caplog):
    caplog.set_level(logging.INFO, "bot")
    group = stage.group(with_bot=False)
    group.chat.add_bot()
    group.chat.mute_bot()
    group.chat.remove_bot()
    await stage.settle()
    assert [line for line in caplog.messages if f" chat {group.chat.id}" in line] == [
        *(f"Added to chat {group.chat.id}", f"Removed from chat {group.chat.id}")
    ]


async def test_status_says_how_many_chats_have_shut_the_bot_out(
    stage, group, anna, boris, owner, command
):
    await group.start_game(anna, boris)
    await anna.in_private.says("/newgame")
    await boris.within(muted := stage.group()).says("/newgame")
    group.chat.remove_bot()
    anna.in_private.place.chat.block_bot()
    muted.chat.mute_bot()
    await stage.settle()
    assert "Chats that have removed or blocked me: 2" in await owner.says("/status")
    known = json.loads(await command("status", "--json"))
    assert known.items() >= {"chats": 3, "live_games": 3, "unreachable_chats": 2}.items()
