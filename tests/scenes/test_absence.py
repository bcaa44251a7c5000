"""Nobody holds up the table."""

from dataclasses import replace

from rules import replay
from tests.stage import signed

NO_BAKE = "MMCCSSTP "


async def test_a_late_player_takes_the_last_seat_and_the_pool_stays(
    stage, group, anna, boris, vera
):
    await anna.says("/newgame")
    join = signed(group.board, "🙋")
    await boris.presses(join)
    await anna.taps("▶️")
    assert await vera.presses(join) == "The game has begun. To take a seat, send /join"
    assert await vera.says("/join") == "Vera is in!"
    assert "Vera\xa00\n20 tokens left" in group.board.text
    await group.play_on()
    (record,) = stage.records()
    assert [turn.player for turn in record.turns[:4]] == [0, 1, 2, 0]
    assert replay(record).scores == record.scores


async def test_leaving_on_ones_turn_stops_if_the_roll_allows(stage, group, anna, boris, vera):
    await group.start_game(anna, boris, vera, dice="MMMMCCCC")
    assert "Anna steps away" in await anna.says("/leave")
    assert "🚪 Anna leaves the table. Taken: 🍕🍕\n" in group.board.text
    assert "Anna\xa02 💤" in group.board.text
    await group.play_on()
    (record,) = stage.records()
    assert [turn.player for turn in record.turns].count(0) == 1
    assert replay(replace(record, seed=None, seed_sha256=None)).scores[0] == 2


async def test_somebody_who_leaves_the_chat_leaves_the_table(stage, group, anna, boris, vera):
    await group.start_game(anna, boris, vera, dice=NO_BAKE)
    group.chat.leave(anna.person)
    await stage.settle()
    assert group.mover is boris


async def test_a_tap_on_the_board_brings_somebody_back(group, anna, boris, vera):
    await group.start_game(anna, boris, vera, dice="MCCCS***")
    await boris.says("/leave")
    assert await boris.taps("🍕") == "Welcome back!"
    assert "💤" not in group.board.text
    assert "Anna rolls:" in group.board.text


async def test_with_one_player_left_the_game_waits_on_the_same_roll(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    shown, bake = group.board.text, group.board.buttons[0]
    await boris.says("/leave")
    assert "needs another player" in group.board.text
    assert await anna.presses(bake) == "The game is waiting for another player"
    await stage.wait(3600)
    assert await boris.taps("🙋") == "Welcome back!"
    assert (group.last.text, group.last.edits) == (shown, 0)  # a new message, so it notifies


async def test_a_removed_player_keeps_their_tokens_and_cannot_come_back(group, anna, boris, vera):
    await group.start_game(anna, boris, vera, dice="MMMMCSTP MMMMCCCC")
    for player in (anna, boris):
        await player.taps("✋")
    assert "Their tokens still count, so they may yet win." in await vera.says("/remove")
    assert await vera.taps("Boris") == "Only the host, Anna, or a chat admin can do that"
    assert await anna.taps("Boris") == "🚫 Boris is removed from the game."
    assert "Boris\xa02 🚫" in group.board.text
    assert (await boris.says("/join")).startswith("You were removed")
    assert (await boris.taps("🎲")).startswith("You were removed")
    await boris.says("/endgame")
    assert (await boris.taps("Yes")).startswith("Only a player")


async def test_an_admin_can_remove_the_host(group, anna, boris, vera):
    await group.start_game(anna, boris, vera, dice=NO_BAKE)
    admin = group.person("Admin")
    group.chat.admins.add(admin.person)
    await admin.says("/remove")
    await admin.taps("Anna")
    assert group.mover is boris


async def test_three_idle_minutes_offer_a_nudge_and_one_more_a_skip(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris, dice=NO_BAKE)
    board = group.board
    await stage.wait(179)
    assert board.edits == 0
    assert await boris.presses(f"t:{group.game_id}:1:nudge") == "No need: the game is moving"
    await stage.restart()
    await stage.wait(11)  # the poll that was cut short is given back, and the last must end
    assert group.labels[-1] == "🔔 Nudge"
    assert (group.said, group.last.silent) == ([group.board], True)  # it never nags unasked
    board = group.board
    assert (await anna.taps("Nudge")).startswith("That button is for the others")
    assert (await vera.taps("Nudge")).startswith("You are not at the table")
    await boris.taps("Nudge")
    assert (board.deleted, group.last.mentions, group.last.silent) == (True, [anna.person], False)
    assert group.last.text.endswith("🔔 Your move! The table is waiting.")
    board = group.last
    assert await boris.presses(f"t:{group.game_id}:1:nudge", board) == "The reminder has been sent"
    await stage.wait(50)
    assert await boris.presses(f"t:{group.game_id}:1:skip", board) == "No need: the game is moving"
    await stage.wait(15)
    await boris.taps("Skip")
    assert "⏭ Anna is skipped by the others.\nOne more skip" in group.board.text
    assert group.mover is boris


async def test_any_move_starts_the_idle_minutes_again_but_others_taps_do_not(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris, dice=NO_BAKE)
    await stage.wait(240)
    await anna.taps("✏️")
    assert not any("🔔" in label or "⏭" in label for label in group.labels)
    await stage.wait(100)
    await vera.says("/join")
    await stage.wait(80)
    assert "🔔 Nudge" in group.labels


async def test_somebody_skipped_twice_running_is_marked_away(stage, group, anna, boris):
    async def a_round(anna_plays):
        stage.script("MMMMCSTP " * 2)
        if anna_plays:
            await anna.taps("✋")
        else:
            await stage.wait(240)
            await boris.taps("Skip")
        if "🙋 I'm in" not in group.labels:
            await boris.taps("✋")

    await group.start_game(anna, boris, dice="MMMMCSTP")
    for anna_plays in (False, True, False):
        await a_round(anna_plays)
    assert "💤" not in group.board.text
    await a_round(False)
    assert "💤 Anna is away. To come back, tap any button." in group.board.text
    assert "Anna\xa04 💤" in group.board.text
    assert "needs another player" in group.board.text
    assert await anna.taps("🙋") == "Welcome back!"
    assert group.mover is boris


async def test_nobody_can_lock_themselves_out_of_their_private_chat(stage, anna):
    stage.script(NO_BAKE)
    anna = anna.in_private
    await anna.says("/newgame")
    await anna.taps("🤖")
    await anna.taps("▶️")
    await anna.says("/remove")
    assert not any("Anna" in label for label in anna.place.labels)
    assert (
        await anna.presses(f"out:{anna.place.game_id}:0:0:0") == "🚫 Anna is removed from the game."
    )
    assert "Playing: Anna" in await anna.says("/newgame")


async def test_changing_the_settings_does_not_keep_an_abandoned_game_alive(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris)
    await stage.wait(25 * 3600)
    await boris.says("/settings")
    await boris.taps("Hints")
    await vera.says("/newgame")
    assert await vera.taps("End it") == "The game is ended."


async def test_a_table_with_no_host_left_does_not_make_an_onlooker_its_host(
    group, anna, boris, vera
):
    await group.start_game(anna, boris)
    for player in (anna, boris):
        await player.says("/leave")
    await anna.says("/remove")
    assert await vera.taps("Nobody") == "Only a chat admin can do that"


async def test_whoever_ends_the_game_by_leaving_is_not_told_how_to_return(group, anna, boris):
    await group.start_game(anna, boris, tokens=5, dice="MMMMCCCC " * 3)
    for player in (anna, boris):
        await player.taps("✋")
    assert "Anna leaves the table." in (await anna.says("/leave")).splitlines()
    assert group.is_over
