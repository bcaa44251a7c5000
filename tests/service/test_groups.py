"""What real groups do to a bot."""

import pytest

from bot.demo.standin import ApiError, Group
from tests.bot.cli.program import until
from tests.service.faults import tamper, writes
from tests.service.rushes import EIGHT
from tests.stage import signed


def data(message, sign):
    return signed(message, sign).data


async def test_a_deleted_board_is_posted_again_at_its_next_change(group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP CCCCSTP")
    group.chat.delete(deleted := group.board)
    assert "Rolled" in await anna.taps("🍕", deleted)
    assert "✋ Bake and take 2 tokens" in group.labels


async def test_a_deleted_board_is_posted_again_when_asked_for(stage, group, anna, boris):
    await group.start_game(anna, boris)
    group.chat.delete(deleted := group.board)
    assert await boris.says("/board") == deleted.text
    assert stage.query("SELECT * FROM messages WHERE shown < wanted") == []


async def test_a_board_too_old_to_delete_loses_its_buttons_when_it_is_brought_down(
    stage, group, anna, boris
):
    await group.start_game(anna, boris)
    await stage.wait(3 * 24 * 3600)
    old = group.board
    await boris.says("/board")
    assert (group.said, old.rows) == ([old, group.board], ())


@pytest.mark.parametrize(
    ("shut_out", "let_back"),
    [
        (Group.remove_bot, Group.add_bot),
        (lambda chat: chat.remove_bot(ban=False), Group.add_bot),
    ],
    ids=["banned", "removed"],
)
async def test_a_bot_that_is_shut_out_stops_trying_and_carries_on_when_let_back(
    stage, group, anna, boris, shut_out, let_back
):
    await group.start_game(anna, boris, dice="MMMMCSTP CCCCSTP")
    group.chat.tap(anna.person, group.board, data(group.board, "🍕"))
    shut_out(group.chat)
    await stage.wait(1)
    calls = len(writes(stage))
    await stage.restart()
    await stage.wait(24 * 3600)
    assert len(writes(stage)) == calls
    let_back(group.chat)
    await stage.settle()
    assert await anna.taps("✋") == "🍕 You take 2 tokens!"
    assert group.mover is boris


async def test_in_a_read_only_group_the_game_goes_on_by_edits(group, anna, boris):
    await group.start_game(anna, boris, tokens=5)
    board, group.chat.edits_pass = group.board, True
    group.chat.mute_bot(notice=False)
    await group.play_on()
    assert (group.said, board.photo) == ([board], None)


@pytest.mark.parametrize(("muted_for", "back_within"), [(300, 60), (3 * 24 * 3600, 3600)])
async def test_with_edits_refused_too_it_tries_again_and_ever_more_seldom(
    stage, group, anna, boris, muted_for, back_within
):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    group.chat.mute_bot(notice=False)
    await anna.taps("✋")
    await stage.wait(muted_for)
    assert len(writes(stage)) < 300
    group.chat.unmute_bot(notice=False)
    await stage.wait(back_within)
    assert (group.mover, [each for each in group.said if each.rows]) == (boris, [group.board])


async def test_a_refusal_that_arrives_after_the_bot_is_let_back_silences_nothing(
    stage, group, anna, boris
):
    async def add_before_replying(call, take_effect):
        if call.method == "editMessageText":
            stage.telegram.hook = None
            group.chat.remove_bot()
            await take_effect()
            group.chat.add_bot()
            await until(lambda: not stage.telegram.pending_updates)

    await group.start_game(anna, boris, dice="MMMMCSTP CCCCSTP")
    stage.telegram.hook = add_before_replying
    await anna.taps("🍕")
    assert "✋ Bake and take 2 tokens" in group.labels


@pytest.mark.parametrize("disguise", ["anonymous", "as_channel"])
async def test_somebody_in_disguise_opens_a_game_and_is_seated_when_they_tap(
    stage, group, anna, boris, disguise
):
    await anna.says("/newgame", **{disguise: True})
    assert stage.query("SELECT * FROM players") == []
    await anna.taps("🙋")
    await boris.taps("🙋")
    await anna.taps("▶️")
    assert group.mover is anna
    assert stage.query("SELECT name FROM players ORDER BY id") == [("Anna",), ("Boris",)]


async def test_an_edited_command_starts_nothing(stage, group, anna):
    async def send_every_kind(call, take_effect):
        """Updates queued before the bot said which kinds it wants are not filtered."""
        if call.method == "getUpdates":
            call.params["allowed_updates"] = []

    stage.telegram.hook = send_every_kind
    await stage.restart()
    group.chat.edit(group.chat.say(anna.person, "/newgam"), "/newgame")
    assert stage.telegram.pending_updates == 2
    await stage.settle()
    assert group.said == []


async def test_only_commands_for_this_bot_start_anything(stage, anna):
    assert await anna.says("/newgame@another_bot") == ""
    assert await anna.says(f"/newgame@{stage.telegram.username.upper()}")


async def test_after_downtime_old_commands_start_nothing_and_fresh_ones_do(stage, group, anna):
    work = stage.group("Work")
    await stage.stop()
    await anna.says("/newgame")
    await stage.wait(3 * 3600)
    await anna.within(work).says("/newgame")
    await stage.wait(60)
    await stage.start()
    assert (len(group.said), len(work.said)) == (0, 1)


async def test_of_nine_who_join_at_once_eight_are_seated(stage, group, anna):
    await anna.says("/newgame")
    join = data(group.board, "🙋")
    taps = [group.chat.tap(group.person(name).person, group.board, join) for name in EIGHT]
    await stage.settle()
    assert [name in group.board.text for name in EIGHT] == [True] * 7 + [False]
    assert taps[-1].answer.text == "All 8 seats are taken"
    assert all(tap.answer for tap in taps)


@pytest.mark.parametrize("in_time", [True, False])
async def test_a_join_that_races_the_start_is_seated_or_told_why_not(
    stage, group, anna, boris, vera, in_time
):
    await anna.says("/newgame")
    await boris.taps("🙋")
    lobby = group.board
    race = [(vera, "🙋"), (anna, "▶️")][:: 1 if in_time else -1]
    taps = {who: group.chat.tap(who.person, lobby, data(lobby, sign)) for who, sign in race}
    await stage.settle()
    assert ("Vera" in group.board.text) == in_time
    assert ("/join" in taps[vera].answer.text) != in_time
    assert lobby.deleted


async def test_two_newgames_at_once_open_one_lobby_for_both(stage, group, anna, boris):
    group.chat.say(anna.person, "/newgame")
    await boris.says("/newgame")
    (lobby,) = group.said
    assert "Anna" in lobby.text
    assert "Boris" in lobby.text


def refusing(**descriptions):
    async def hook(call, take_effect):
        if call.method in descriptions:
            raise ApiError.bad_request(descriptions[call.method])

    return hook


async def test_where_files_are_forbidden_the_review_and_the_record_come_as_text(
    stage, group, anna, boris
):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    stage.telegram.hook = refusing(
        sendPhoto="not enough rights to send photos to the chat",
        sendDocument="not enough rights to send documents to the chat",
    )
    await anna.taps("📈")
    assert "The turning point" in group.board.text
    assert "The dice were" in await anna.taps("🍀")
    assert await anna.says("/record") == "I may not send files in this chat."


async def test_if_telegram_will_not_say_who_is_an_admin_the_refusal_stands(
    stage, group, anna, boris
):
    await group.start_game(anna, boris)
    stage.telegram.hook = refusing(getChatMember="CHAT_ADMIN_REQUIRED")
    await boris.says("/remove")
    assert await boris.taps("Anna") == "Only the host, Anna, or a chat admin can do that"


async def test_a_pause_asked_of_the_question_who_is_an_admin_is_obeyed(stage, group, anna, boris):
    floods = [ApiError.flood(3)]

    async def flood_once(call, _):
        if call.method == "getChatMember" and floods:
            raise floods.pop()

    await group.start_game(anna, boris)
    stage.telegram.hook = flood_once
    await boris.says("/remove")
    assert await boris.taps("Anna") is None
    await stage.wait(3)
    assert boris.last_tap.answer.text.startswith("Only the host")


@pytest.mark.may_log("Wrong file")
async def test_the_rules_card_is_uploaded_once_and_again_only_if_telegram_forgets_it(stage, anna):
    async def ask_in_a_new_group(command):
        group = stage.group()
        await anna.within(group).says(command)
        return group.last.photo

    card = await ask_in_a_new_group("/start")
    await stage.restart()
    assert await ask_in_a_new_group("/rules") == card
    assert len(stage.telegram.uploaded_photos) == 1
    stage.telegram.uploaded_photos.clear()
    assert [await ask_in_a_new_group("/rules") for _ in range(2)] == [card, card]
    assert len(stage.telegram.uploaded_photos) == 1


@pytest.mark.parametrize("why", ["not enough rights to send photos to the chat", "WHO_KNOWS"])
@pytest.mark.may_log("Who_knows")
async def test_where_photos_are_refused_the_welcome_and_the_rules_come_as_text(
    stage, group, anna, why
):
    stage.telegram.hook = refusing(sendPhoto=why)
    assert "Four matching dice" in await anna.says("/rules")
    assert "Bake pizzas" in await anna.says("/start")
    assert "Play" in group.labels


@pytest.mark.parametrize("refused", ["at first", "formatting", "for an hour"])
@pytest.mark.may_log("Something_new")
async def test_an_ending_that_telegram_refuses_is_tried_again_and_plainer_if_need_be(
    stage, group, anna, boris, refused
):
    async def hook(call, take_effect):
        text = call.params.get("text") or call.params.get("caption", "")
        is_refused = {
            "at first": stage.clock.tick() < 0.1,
            "formatting": "<b>" in text,
            "for an hour": stage.clock.tick() < 3600,
        }
        if "🏁" in text and is_refused[refused]:
            raise ApiError.bad_request("SOMETHING_NEW")

    await group.start_game(anna, boris, tokens=5, dice="MMMMCCCC " * 3)
    stage.telegram.hook = hook
    for player in (anna, boris, anna):
        await player.taps("✋")
    await stage.wait(4000, jump=True)
    (ending,) = group.said
    assert ("🏁 Anna wins!" in ending.text, "🔁 Play again" in group.labels) == (True, True)


@pytest.mark.may_log("Something_new")
async def test_an_ending_that_is_always_refused_holds_up_no_later_game(stage, group, anna, boris):
    async def hook(call, take_effect):
        if "🏁" in str(call.params):
            raise ApiError.bad_request("SOMETHING_NEW")

    await group.start_game(anna, boris, tokens=5, dice="MMMMCCCC " * 3)
    stage.telegram.hook = hook
    for player in (anna, boris, anna):
        await player.taps("✋")
    await anna.says("/newgame")
    await stage.wait(10)
    assert "▶️ Start" in group.labels


async def test_after_a_long_mute_any_tap_brings_the_board_up_to_date(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    group.chat.mute_bot(notice=False)
    await anna.taps("✋")
    await stage.wait(3600)
    group.chat.unmute_bot(notice=False)
    assert "New roll" in await boris.taps("✋")
    assert group.mover is boris


async def test_a_game_goes_on_when_a_blocked_person_adds_the_bot_back(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris)
    group.chat.remove_bot()
    await stage.settle()
    tamper(stage, "INSERT INTO blocked VALUES (?)", vera.person.id)
    group.chat.add_bot(vera.person)
    await stage.wait(200)
    assert "🔔 Nudge" in group.labels
