import shutil

import pytest

from storage.backup import back_up


async def seat_guest(owner, name):
    await owner.taps("🧒")
    return await owner.says(name, reply_to=owner.place.last)


async def test_one_phone_is_enough_for_a_game_in_private(stage, anna):
    anna = anna.in_private
    await anna.says("/newgame")
    await anna.taps("🧒")
    assert anna.place.last.force_reply.selective
    assert "Playing: Anna (host), Misha" in await anna.says("Misha")
    stage.script("MMMMCSTP")
    for label in ("▶️", "✋"):
        await anna.taps(label)
    assert "Misha (Anna) rolls:" in anna.place.board.text
    assert anna.place.board.mentions == [anna.person]
    await stage.wait(600)
    assert not any("🔔" in label for label in anna.place.labels)
    await anna.place.play_on()
    (record,) = stage.records()
    assert (record.players, record.seats) == (("Anna", "Misha"), ("person", "guest"))


async def test_only_the_one_who_asked_names_the_guest(group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await anna.taps("🧒")
    question = group.last
    assert "tap 🧒" in await boris.says("who?", reply_to=question)
    group.chat.admins.add(group.stage.telegram.bot)
    assert await anna.says("just chatting") == ""
    assert await anna.says("who else is coming?", reply_to=group.board) == ""
    assert "who you are" in await anna.says("Mia", reply_to=question, anonymous=True)
    for wrong in ("x" * 65, "\u3164"):
        asked = next(each for each in reversed(group.said) if each.force_reply)
        assert (await anna.says(wrong, reply_to=asked)).startswith("🧒 Anna\nA name takes 1 to 64")
    assert "Playing: Anna (host), Boris, <i>Mia" in await anna.says(" <i>Mia ", reply_to=group.last)
    assert not any(each.force_reply for each in group.said)


async def test_the_owner_alone_plays_for_a_guest_who_leaves_and_returns_with_them(
    stage, group, anna, boris, vera
):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await boris.taps("🙋")
    await vera.taps("🙋")
    stage.script("MMMMCSTP MMCCSSTP")
    for label in ("▶️", "✋"):
        await anna.taps(label)
    assert await boris.taps("🎲") == "It's Misha's turn"
    assert "The guests go too: " in await anna.says("/leave")
    assert group.board.text.splitlines()[0].count("💤") == 2
    assert group.mover is boris
    await anna.says("/join")
    assert "💤" not in group.board.text


async def test_guests_leave_a_lobby_with_their_owner(group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await seat_guest(anna, "Misha")
    await seat_guest(boris, "Dasha")
    await anna.plays("⚙️ Leave")
    assert "Playing: Boris (host), Dasha\n" in group.board.text
    await boris.taps("Leave")
    assert "Playing: —\n" in group.board.text


async def test_a_known_guest_is_one_tap_and_keeps_their_statistics(stage, group, anna, boris):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    assert "That guest is already at the table" in await seat_guest(anna, "MISHA")
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    await group.play_on()
    await anna.says("/newgame")
    await boris.taps("🙋")
    assert await boris.taps("+ Misha") == "That is somebody else's guest"
    button = next(button for button in group.board.buttons if "+ " in button.text)
    assert await anna.presses(button) == "Misha is in!"
    assert await anna.presses(button) == "Already done"
    await anna.taps("▶️")
    await group.play_on()
    assert "📊 Misha\nGames: 2" in await anna.says("/stats")
    elsewhere = anna.within(stage.group("Work"))
    await elsewhere.says("/newgame")
    assert not any("+ " in label for label in elsewhere.place.labels)


async def test_a_rematch_brings_back_guests_and_computers_at_their_levels(stage, group, anna):
    await anna.says("/newgame")
    await anna.taps("🤖")
    await seat_guest(anna, "Misha")
    for label in ("⚙️", "Line-up", "⭐", "⭐", "Back"):
        await anna.taps(label)
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    await group.play_on()
    await anna.taps("🔁")
    assert "Playing: Anna (host), 🤖\xa0Trainee, Misha\n" in group.board.text


async def test_a_guest_who_is_away_comes_back_by_the_owners_tap_out_of_turn(
    stage, group, anna, boris
):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await boris.taps("🙋")
    stage.script("MMMMCSTP " * 6)
    await anna.taps("▶️")
    for who in (anna, None, boris, anna, None):
        if who:
            await who.taps("✋")
        else:
            await stage.wait(250)
            await boris.taps("⏭")
    assert (group.mover, "💤" in group.board.text) == (boris, True)
    assert await anna.taps("🎲") == "Welcome back!"
    assert "💤" not in group.board.text


async def with_a_guest_who_has_played(group, anna):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    await group.play_on()
    await anna.says("/newgame")


async def test_newer_names_push_no_regular_out_of_the_stats_or_the_lobby(stage, group, anna):
    await with_a_guest_who_has_played(group, anna)
    for number in range(7):
        await stage.wait(1)
        await seat_guest(anna, f"Typo {number}")
    await anna.says("/endgame")
    await anna.taps("Yes")
    assert "📊 Misha" in await anna.says("/stats")
    await anna.says("/newgame")
    assert "+ Misha" in group.labels


async def test_stats_has_every_guest_who_has_played(group, anna):
    await anna.says("/newgame")
    for number in range(7):
        await seat_guest(anna, f"Cousin {number}")
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    await group.play_on()
    assert (await anna.says("/stats")).count("📊") == 8


async def test_a_mistyped_guest_who_is_taken_off_the_table_is_not_offered_again(group, anna):
    await with_a_guest_who_has_played(group, anna)
    await anna.taps("+ Misha")
    await seat_guest(anna, "Dahsa")
    await anna.plays("⚙️ 👥 Misha 👥 Dahsa Back")
    assert [label for label in group.labels if "+" in label] == ["+ Misha"]


async def test_a_guest_is_renamed_with_their_figures(group, anna, boris):
    await with_a_guest_who_has_played(group, anna)
    await seat_guest(anna, "Dasha")
    await anna.says("/guests")
    await anna.taps("📝 Misha")
    assert "no such guest" in await boris.says("Mine", reply_to=(question := group.last))
    assert not question.deleted
    assert "that name already" in await anna.says("DASHA", reply_to=question)
    assert await anna.says("Mischa", reply_to=group.last) == "The guest's name is now Mischa."
    assert "📊 Mischa\nGames: 1" in await anna.says("/stats")


async def test_a_guest_who_has_played_is_forgotten_only_after_a_question(stage, group, anna):
    await with_a_guest_who_has_played(group, anna)
    await anna.taps("+ Misha")
    await anna.says("/guests")
    assert await anna.taps("Forget") == "Are you sure?"
    assert await anna.taps("Yes") == "The guest is forgotten."
    assert "Misha" not in group.board.text + await anna.says("/top")
    assert stage.records()[0].players == ("Anna", "(erased)")


async def test_a_question_about_a_guest_is_in_the_chats_language_unlike_its_toast(group, anna):
    await with_a_guest_who_has_played(group, anna)
    await anna.says("/language ru")
    await anna.says("/guests")
    assert await anna.taps("❌") == "Are you sure?"
    assert "удалить гостя" in group.last.text


async def test_seating_a_known_guest_does_not_use_up_a_question(group, anna):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await anna.says("/endgame")
    await anna.taps("Yes")
    await anna.says("/newgame")
    await anna.taps("🧒")
    question = group.last
    await anna.taps("+ Misha")
    assert "Anna (host), Misha, Dasha" in await anna.says("Dasha", reply_to=question)


async def test_a_guests_button_carries_no_other_buttons_sign(group, anna):
    await anna.says("/newgame")
    await seat_guest(anna, "⚙️ Misha ⚖️🧒⏱💡📈")
    await anna.says("/endgame")
    await anna.taps("Yes")
    await anna.says("/newgame")
    assert "+ Misha" in group.labels


async def test_of_two_guests_who_look_alike_the_one_who_was_tapped_is_renamed(group, anna):
    await anna.says("/newgame")
    for name in ("Misha", "Misha 🎲"):
        await seat_guest(anna, name)
    await anna.says("/guests")
    await anna.taps("📝 Misha (2)")
    await anna.says("Dasha", reply_to=group.last)
    assert "Anna (host), Misha, Dasha" in await anna.says("/board")


async def test_after_a_restore_a_lost_guests_button_reaches_no_other(stage, group, anna):
    backup = stage.database.with_name("backup.db")
    await anna.says("/newgame")
    back_up(stage.database, backup)
    await seat_guest(anna, "Misha")
    await anna.says("/guests")
    listed = group.last
    await stage.stop()
    await stage.wait(60)
    shutil.copy(backup, stage.database)
    await stage.start()
    await anna.says("/board")
    await seat_guest(anna, "Dasha")
    await anna.taps("Forget", listed)
    assert "Dasha" in await anna.says("/board")


async def test_no_keeps_a_guest_and_takes_the_question_away(group, anna, boris):
    await with_a_guest_who_has_played(group, anna)
    await anna.says("/guests")
    question = group.last
    await anna.taps("Forget")
    assert (await boris.taps("No")).startswith("Only a player")
    await anna.taps("No")
    assert question.deleted
    assert "📊 Misha" in await anna.says("/stats")


@pytest.mark.parametrize("refused", ["x" * 65, "Dasha"])
async def test_after_a_refused_name_another_is_taken_and_no_question_stays(group, anna, refused):
    async def answer(name):
        assert (group.last.force_reply.selective, group.last.mentions) == (True, [anna.person])
        await anna.says(name, reply_to=group.last)

    await anna.says("/newgame")
    await seat_guest(anna, "Dasha")
    await anna.taps("🧒")
    for name in (refused, "Misha"):
        await answer(name)
    await anna.says("/guests")
    await anna.taps("📝 Misha")
    for name in (refused, "Mischa"):
        await answer(name)
    lobby, last_word = group.said
    assert "Anna (host), Dasha, Mischa\n" in lobby.text
    assert last_word.text == "The guest's name is now Mischa."


@pytest.mark.parametrize("has_lobby", [False, True])
async def test_a_guest_who_is_at_no_table_is_forgotten_at_once(group, anna, has_lobby):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await anna.says("/endgame")
    await anna.taps("Yes")
    if has_lobby:
        await anna.says("/newgame")
    await anna.says("/guests")
    assert await anna.taps("Forget") == "The guest is forgotten."


async def test_during_a_game_only_a_guest_who_is_not_playing_can_be_forgotten(group, anna):
    await with_a_guest_who_has_played(group, anna)
    await seat_guest(anna, "Dasha")
    await anna.taps("▶️")
    await anna.says("/guests")
    misha, dasha = (button for button in group.board.buttons if "Forget" in button.text)
    assert await anna.presses(dasha) == "That guest is playing. Try after the game."
    assert await anna.presses(misha) == "Are you sure?"


async def test_an_owner_may_take_their_guest_off_the_table_and_seat_them_again(group, anna):
    await with_a_guest_who_has_played(group, anna)
    await anna.taps("+ Misha")
    await anna.plays("⚙️ 👥 Misha Back")
    assert await anna.taps("+ Misha") == "Misha is in!"
