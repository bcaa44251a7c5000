"""Outsiders, and those who were removed or forgotten. `test_permissions` has the plain cases."""

import pytest

from tests.scenes.test_guests import seat_guest

ONE = "MMMMCSTP "
NO_TURN_YET = "Only a player who has had a turn, or a chat admin, can do that"


async def forget(human):
    await human.says("/forgetme")
    return await human.taps("Yes")


@pytest.mark.parametrize("commands", ["/join", "/join /leave", "/join /leave /join"])
@pytest.mark.parametrize(("asks", "yes"), [("/endgame", "Yes"), ("/newgame", "End it")])
async def test_taking_a_seat_is_not_enough_to_end_a_game(
    group, anna, boris, vera, commands, asks, yes
):
    await group.start_game(anna, boris, dice=ONE)
    await anna.taps("✋")
    for command in (*commands.split(), asks):
        await vera.says(command)
    assert await vera.taps(yes) == NO_TURN_YET
    assert await anna.taps(yes) == "The game is ended."


async def test_a_turn_that_an_outsider_walks_out_of_is_no_turn(group, anna, boris, vera):
    await group.start_game(anna, boris, dice=ONE * 3)
    await vera.says("/join")
    for player in (anna, boris):
        await player.taps("✋")
    await vera.says("/leave")
    await vera.says("/endgame")
    assert await vera.taps("Yes") == NO_TURN_YET


async def test_a_guests_turn_counts_as_their_owners(stage, group, anna, vera):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    stage.script(ONE)
    await anna.plays("⚙️ 👥 🔄 Back ▶️")
    assert "Misha (Anna) rolls:" in group.board.text
    await anna.taps("✋")
    await vera.says("/join")
    await vera.says("/endgame")
    assert await vera.taps("Yes") == NO_TURN_YET
    assert await anna.taps("Yes") == "The game is ended."


async def test_a_person_can_end_a_game_in_which_only_a_computer_has_moved(group, anna):
    await anna.says("/newgame")
    await anna.plays("🤖 ⚙️ 👥 🔄 ▶️")
    await anna.says("/endgame")
    assert await anna.taps("Yes") == "The game is ended."


async def test_an_anonymous_admin_can_change_the_language(group, anna, boris, vera):
    await group.start_game(anna, boris)
    assert (
        await vera.says("/language ru", as_channel=True)
        == "Only a player or a chat admin can do that"
    )
    assert await vera.says("/language ru", anonymous=True) == "Здесь я говорю по-русски."


@pytest.mark.parametrize("started", [False, True])
async def test_a_removal_outlasts_being_forgotten_and_ends_with_the_game(
    stage, group, anna, boris, vera, started
):
    await anna.says("/newgame")
    for human in (boris, vera):
        await human.taps("🙋")
    if started:
        await anna.taps("▶️")
    await anna.says("/remove")
    await anna.taps("Boris")
    await forget(boris)
    assert (await boris.says("/join")).startswith("You were removed")
    await anna.says("/endgame")
    await anna.taps("Yes")
    assert stage.query("SELECT * FROM removals") == []
    assert "Boris (host)" in await boris.says("/newgame")


async def test_a_removed_player_does_not_become_host_of_an_empty_lobby(group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await anna.plays("⚙️ 👥 Boris Back ⚙️ 🚪")
    assert await boris.taps("▶️") == "Take a seat first: tap 🙋"
    await boris.taps("Hard")
    assert "Playing: —" in group.board.text


async def test_a_guest_whom_the_host_removed_stays_out(group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await seat_guest(boris, "Misha")
    await anna.plays("⚙️ 👥 Misha Back")
    assert await boris.taps("+ Misha") == "That guest was removed from this game"


@pytest.mark.parametrize("taps", ["", "🤖", "🤖 ▶️", "🤖 🤖 ▶️"])
async def test_a_table_whose_only_person_is_forgotten_is_called_off(group, anna, boris, taps):
    await anna.says("/newgame")
    for label in taps.split():
        await anna.taps(label)
    await forget(anna)
    assert "Playing: Boris (host)\n" in await boris.says("/newgame")


async def test_a_refusal_names_todays_host(group, anna, boris, vera):
    await group.start_game(anna, boris, vera)
    for command in ("/leave", "/join", "/remove"):
        await anna.says(command)
    assert await anna.taps("Vera") == "Only the host, Boris, or a chat admin can do that"


async def test_no_to_a_second_forgetme_tells_the_truth(group, anna):
    await anna.says("/newgame")
    await anna.says("/forgetme")
    first = group.last
    await forget(anna)
    assert await anna.taps("No", first) == "I have nothing stored about you."


async def test_an_outsider_who_becomes_host_of_a_waiting_game_can_remove_nobody(
    group, anna, boris, vera
):
    await group.start_game(anna, boris, dice=ONE * 3)
    await anna.taps("✋")
    for human, command in ((anna, "/leave"), (boris, "/leave"), (vera, "/join"), (vera, "/remove")):
        await human.says(command)
    assert await vera.taps("Anna") == NO_TURN_YET
    assert await vera.presses(f"t:{group.game_id}:2:remove:0:0") == NO_TURN_YET
    assert "Anna is in!" in await anna.says("/join")


async def test_a_computers_turn_is_enough_to_keep_an_outsider_from_ending_a_game(anna, vera):
    await anna.says("/newgame")
    await anna.plays("🤖 ⚙️ 👥 🔄 ▶️")
    for command in ("/join", "/endgame"):
        await vera.says(command)
    assert await vera.taps("Yes") == NO_TURN_YET


async def test_a_removed_player_is_not_told_how_to_come_back(group, anna, boris, vera):
    await group.start_game(anna, boris, vera)
    await anna.says("/remove")
    await anna.taps("Vera")
    assert (await vera.says("/leave")).startswith("You were removed")


async def test_an_onlooker_does_not_give_a_running_game_its_language(group):
    hans, greta = group.person("Hans", "nl"), group.person("Greta", "nl")
    await group.start_game(hans, greta, dice=ONE)
    assert await group.person("Olya", "ru").taps("✋") == "Сейчас ходит Hans"
    assert "Hans rolls" in await hans.says("/board")


async def test_no_to_forgetme_does_not_deny_a_private_chats_settings(anna):
    await anna.in_private.says("/language en")
    await anna.says("/forgetme")
    assert await anna.taps("No") == "Nothing is erased."


async def test_once_a_turn_is_played_only_those_who_have_had_one_may_end_the_game(
    group, anna, boris, vera
):
    await group.start_game(anna, boris, dice=ONE * 4)
    await vera.says("/join")
    await anna.taps("✋")
    board = group.board
    await boris.says("/endgame")
    question = group.last
    assert await boris.taps("Yes") == NO_TURN_YET
    await boris.taps("✋", board)
    await vera.taps("✋")
    assert await vera.taps("Yes", question) == "The game is ended."


async def test_before_the_first_turn_ends_a_late_joiner_may_end_the_game(group, anna, boris, vera):
    await group.start_game(anna, boris)
    for command in ("/join", "/endgame"):
        await vera.says(command)
    assert await vera.taps("Yes") == "The game is ended."


async def test_a_player_who_steps_away_and_returns_is_no_late_joiner(group, anna, boris, vera):
    await group.start_game(anna, boris, dice=ONE)
    for human, command in ((anna, "/leave"), (anna, "/join"), (vera, "/join"), (vera, "/endgame")):
        await human.says(command)
    assert await vera.taps("Yes") == NO_TURN_YET
    assert await anna.taps("Yes") == "The game is ended."


async def test_late_joiners_who_are_left_alone_have_the_say(group, anna, boris, vera):
    await group.start_game(anna, boris, dice=ONE * 3)
    await anna.taps("✋")
    for human in (vera, group.person("Gleb")):
        await human.says("/join")
    await vera.says("/remove")
    question = group.last
    assert await vera.taps("Gleb") == "Only the host, Anna, or a chat admin can do that"
    for human in (anna, boris):
        group.chat.leave(human.person)
    await vera.says("/remove")
    assert question.deleted
    assert await vera.taps("Gleb") == "🚫 Gleb is removed from the game."
    await vera.says("/endgame")
    assert await vera.taps("Yes") == "The game is ended."


async def test_an_admin_who_joins_late_keeps_an_admins_say(group, anna, boris, vera):
    await group.start_game(anna, boris, dice=ONE)
    await anna.taps("✋")
    group.chat.admins.add(vera.person)
    for command in ("/join", "/remove"):
        await vera.says(command)
    assert await vera.taps("Boris") == "🚫 Boris is removed from the game."
    await vera.says("/endgame")
    assert await vera.taps("Yes") == "The game is ended."


async def test_telegram_is_asked_who_is_an_admin_only_if_that_could_help(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris)
    assert await vera.taps("🎲") == "It's Anna's turn"
    assert (await vera.says("/language ru", as_channel=True)).startswith("Only a player")
    assert "getChatMember" not in [call.method for call in stage.telegram.calls]


async def test_a_removed_player_may_replace_the_lobby_once_it_is_abandoned(stage, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await anna.plays("⚙️ 👥 Boris")
    await stage.wait(600)
    assert "Playing: Boris (host)\n" in await boris.says("/newgame")


@pytest.mark.parametrize("command", ["/join", "/leave"])
async def test_somebody_in_disguise_is_asked_who_they_are_only_if_there_is_a_table(anna, command):
    assert (await anna.says(command, anonymous=True)).startswith("No game is on")
    await anna.says("/newgame")
    assert "who you are" in await anna.says(command, anonymous=True)


async def test_a_player_can_answer_a_question_that_was_raised_in_disguise(group, anna, boris):
    await group.start_game(anna, boris)
    await boris.says("/settings", anonymous=True)
    assert await anna.taps("Done") == "Done"
    await boris.says("/endgame", anonymous=True)
    assert await anna.taps("Yes") == "The game is ended."


async def test_whoever_asks_whom_to_remove_may_take_the_question_back(group, anna, boris):
    await group.start_game(anna, boris)
    await boris.says("/remove")
    assert await boris.taps("Nobody") == "Done"


async def test_a_chat_with_no_language_takes_that_of_a_player_or_of_a_lobbys_onlooker(stage):
    for begins, command in ((False, "/board"), (True, "/join")):
        group = stage.group()
        hans, olya = group.person("Hans", "nl"), group.person("Olya", "ru")
        await hans.says("/newgame")
        if begins:
            await hans.plays("🤖 ▶️")
        await olya.says(command)
        await olya.says("/board")
        assert "жетонов" in group.board.text
