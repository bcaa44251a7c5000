"""An inline card's id, its sleep, its flood limit, and cards that are out of our hands."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.demo.standin import ApiError
from storage import status
from storage.backup import back_up
from storage.files import open_to_read
from storage.restore import restore
from tests.service.faults import tamper, writes
from tests.stage import Place, Stage, plain_move

DAY = 24 * 3600
TWO = "MMMMCCCC "
CANNOT_EDIT = (
    "Telegram does not let me update this message. "
    "For a new game, type @pizza_marathon_demo_bot in this chat."
)


@pytest.fixture
def group(stage):
    """A chat without the bot, so that only cards are in it."""
    people = [stage.telegram.person(name) for name in ("Mum", "Dad")]
    return Place(stage, stage.telegram.pair(*people))


async def lobby_of(host, *others):
    card = await host.posts_a_card()
    for player in (host, *others):
        await player.taps("🙋", card)
    return card


async def game_of(host, other, dice=TWO * 3):
    card = await lobby_of(host, other)
    await host.place.configure(host, tokens=5)
    host.place.stage.script(dice)
    await host.taps("▶️", card)
    return card


async def finish(host, other):
    for player in (host, other, host):
        await player.taps("✋")


async def leap(stage, seconds):
    """Quicker than `wait`, which would stop at every hour of a week."""
    await stage.wait(1)
    stage.clock.move_to(stage.clock.tick() + seconds - 1)
    await stage.settle()


async def forget(human):
    await human.in_private.says("/forgetme")
    await human.in_private.taps("Yes")


def is_in_the_files(stage, inline_id):
    files = Path(stage.database).parent.glob("games.db*")
    return any(inline_id.encode() in each.read_bytes() for each in files if each.suffix != ".lock")


def is_awake(stage, card):
    return bool(stage.query("SELECT 1 FROM awake_cards WHERE inline_id = ?", card.inline_id))


def live_games(stage):
    with closing(open_to_read(stage.database)) as db:
        return status.read(db, stage.clock.true_time()).live_games


def refusing_edits(error):
    async def hook(call, take_effect):
        if call.method == "editMessageText":
            raise error(call)

    return hook


async def test_a_card_sleeps_a_week_after_its_last_tap_and_a_tap_wakes_it(stage, anna, boris):
    card = await game_of(anna, boris)
    await leap(stage, 3 * DAY)
    assert await boris.taps("✋") == "It's Anna's turn"
    await leap(stage, 7 * DAY - 60)
    assert (is_awake(stage, card), live_games(stage)) == (True, 1)
    await stage.wait(120)
    assert (is_awake(stage, card), live_games(stage)) == (False, 0)
    await stage.stop()
    assert not is_in_the_files(stage, card.inline_id)
    await stage.start()
    assert await anna.taps("✋") == "🍕 You take 2 tokens!"
    assert (anna.place.mover, live_games(stage)) == (boris, 1)


async def test_the_week_runs_while_the_bot_does_not_and_the_time_limit_waits(stage, anna, boris):
    card = await lobby_of(anna, boris)
    await anna.plays("⚙️ ⏱ Back ▶️")
    await stage.stop()
    stage.clock.move_to(stage.clock.tick() + 7 * DAY + 1)
    assert live_games(stage) == 0
    before = len(writes(stage))
    await stage.start()
    await stage.wait(600)
    assert (is_awake(stage, card), len(writes(stage))) == (False, before)
    await boris.taps("✏️")
    await stage.wait(35)
    assert "Time is running out" not in card.text
    await stage.wait(10)
    assert card.text.endswith("Time is running out.")


async def test_a_finished_card_sleeps_too_and_keeps_its_record_and_rematch(stage, anna, boris):
    card = await game_of(anna, boris)
    await finish(anna, boris)
    await leap(stage, 7 * DAY + 1)
    assert not is_awake(stage, card)
    assert [record.chat_id for record in stage.records()] == [0]
    assert await boris.taps("🔁") == "One more game!"
    assert "Boris (host)" in card.text


async def test_a_card_that_refuses_edits_is_not_tried_once_it_sleeps(stage, anna, boris):
    card = await game_of(anna, boris)
    stage.telegram.hook = refusing_edits(lambda _: ApiError.bad_request("CHAT_WRITE_FORBIDDEN"))
    await anna.taps("✋")
    await leap(stage, 7 * DAY + 1)
    before = len(writes(stage))
    await leap(stage, DAY)
    assert len(writes(stage)) == before
    stage.telegram.hook = None
    await anna.taps("✋")
    assert "👉 Boris" in card.text


async def test_a_blocked_persons_tap_wakes_no_card(stage, anna, boris):
    card = await game_of(anna, boris)
    await leap(stage, 7 * DAY + 1)
    tamper(stage, "INSERT INTO blocked VALUES (?)", boris.person.id)
    await boris.taps("✋")
    assert not is_awake(stage, card)


@pytest.mark.parametrize(("days", "is_called"), [(6, True), (8, False)])
async def test_a_card_of_an_older_database_is_called_only_within_its_week(
    tmp_path, days, is_called
):
    inline_id, stage = "NDAwMDAwMDAwMDAwMDAwMDAyMg", Stage(tmp_path)
    script = Path(__file__).parents[1] / "releases" / "3" / "database.sql"
    with closing(sqlite3.connect(stage.database)) as db:
        db.executescript(script.read_text(encoding="utf-8"))
    stage.clock.move_to(days * DAY)
    async with stage:
        assert any(call.chat == inline_id for call in stage.telegram.calls) is is_called
    assert is_in_the_files(stage, inline_id) is is_called


async def test_a_cards_id_is_never_logged(stage, anna, boris, caplog):
    caplog.set_level(logging.DEBUG, logger="bot")
    card = await game_of(anna, boris)
    errors = [
        lambda call: ApiError.bad_request(f"no such thing as {call.chat}"),
        lambda call: ApiError(502, f"cannot pass on {call.chat}"),
        lambda _: ApiError.flood(3),
        lambda _: ApiError.bad_request("MESSAGE_AUTHOR_REQUIRED"),
    ]
    for error in errors:
        stage.telegram.hook = refusing_edits(error)
        await anna.taps("✏️")
        await stage.wait(5)
    for words in ("lobby opened", "such thing", "cannot pass on", "a pause", "no messages"):
        assert words in caplog.text
    assert card.inline_id.lower() not in caplog.text.lower()


@pytest.mark.parametrize("taps", ["", "🤖 ▶️"])
async def test_forgetme_puts_their_own_card_to_sleep_after_a_last_redraw(stage, anna, boris, taps):
    shared = await lobby_of(anna, boris)
    own = await lobby_of(anna)
    for label in taps.split():
        await anna.taps(label, own)
    await forget(anna)
    assert "Anna" not in own.text + shared.text
    assert (is_awake(stage, own), is_awake(stage, shared)) == (False, True)
    await forget(boris)
    assert not is_awake(stage, shared)
    await stage.stop()
    assert not is_in_the_files(stage, own.inline_id)


async def test_forgetme_takes_the_name_off_their_own_finished_card(stage, anna):
    card = await lobby_of(anna)
    await anna.taps("🤖")
    await anna.place.configure(anna, tokens=5)
    stage.script("MMMMCCCC SSSSTP TTTTP PPPP")
    await anna.plays("▶️ 🍕 🍕 🍕 🍕")
    assert card.text.startswith("🏁 Anna wins!")
    await forget(anna)
    assert ("Anna" in card.text, is_awake(stage, card)) == (False, False)


@pytest.mark.parametrize("seconds_gone", [0, 600])
async def test_forgetme_does_not_wait_for_a_card_that_is_gone(stage, anna, seconds_gone):
    card = await lobby_of(anna)
    await anna.plays("🤖 ⚙️ ⏱ Back ▶️")
    anna.place.chat.delete(card)
    await stage.wait(seconds_gone)
    await forget(anna)
    assert not is_awake(stage, card)


@pytest.mark.may_log("refused a message")
@pytest.mark.parametrize(
    "reason", ["MESSAGE_AUTHOR_REQUIRED", "MESSAGE_ID_INVALID", "CHAT_WRITE_FORBIDDEN", "NEW_RULE"]
)
async def test_a_tap_on_a_card_that_cannot_be_edited_says_so(stage, anna, boris, reason):
    card = await anna.posts_a_card()
    stage.telegram.hook = refusing_edits(lambda _: ApiError.bad_request(reason))
    await anna.taps("🙋")
    await stage.wait(20)
    assert await boris.taps("🙋") == CANNOT_EDIT
    await stage.restart()
    assert await anna.taps("🙋") == CANNOT_EDIT
    stage.telegram.hook = None
    await anna.taps("🙋")
    assert "Anna (host), Boris" in card.text
    assert await anna.taps("▶️") == "Anna starts"


async def test_a_cards_text_names_the_bot(stage, anna):
    assert f"@{stage.telegram.username} " in (await anna.posts_a_card()).text


FOREIGN = [
    *("quiet:1", "new", "alone", "set:0:salt:1", "speak:0:ru", "lang:ru:0", "langs:0", "lesson:0"),
    *("set:7:salt:1", "end:{game}:1", "sit:{game}", "t:{game}:0:name", "forget:{user}:1", "?"),
]


@pytest.mark.parametrize("is_open", [False, True])
async def test_data_that_no_card_carries_changes_nothing(stage, anna, boris, is_open):
    def everything():
        return [stage.query(f"SELECT * FROM {name}") for name in ("chats", "games", "players")]

    card = await (lobby_of(anna) if is_open else anna.posts_a_card())
    ((game,),) = stage.query("SELECT coalesce(max(id), 1) FROM games")
    before = (card.text, everything())
    for data in FOREIGN:
        assert await anna.presses(data.format(game=game, user=anna.person.id))
        assert (card.text, everything()) == before, data
    assert await boris.taps("🙋") == "You're in!"


async def test_the_cards_of_one_chat_share_its_flood_limit(tmp_path):
    async with Stage(tmp_path, pace=20) as stage:
        chat = stage.group()
        anna, boris = chat.person("Anna"), chat.person("Boris")
        cards = [await anna.posts_a_card() for _ in range(2)]
        for card in cards:
            for human, label in ((anna, "🙋"), (boris, "🙋"), (anna, "▶️")):
                await human.taps(label, card)
                await stage.wait(4)
        before = [card.edits for card in cards]
        for _ in range(25):
            for card in cards:
                mover = anna if "👉 Anna" in card.text else boris
                if move := plain_move(card):
                    await mover.presses(move, card)
            await stage.wait(2)
        assert [call for call in stage.telegram.calls if call.status == 429] == []
        assert min(card.edits - was for card, was in zip(cards, before, strict=True)) >= 5


async def back_to(stage, backup):
    await stage.stop()
    restore(backup, stage.database)
    await stage.start()


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


@pytest.mark.parametrize("tapper", [0, 1])
async def test_a_card_that_is_ahead_after_a_restore_is_redrawn(stage, anna, boris, backup, tapper):
    card = await game_of(anna, boris)
    back_up(stage.database, backup)
    saved = card.text
    await anna.taps("✋")
    await back_to(stage, backup)
    await (anna, boris)[tapper].taps("✋")
    assert card.text == saved
    assert await anna.taps("✋") == "🍕 You take 2 tokens!"


@pytest.mark.parametrize("label", ["▶️", "✋", "🔁", "📈"])
async def test_a_card_whose_game_is_newer_than_the_backup_is_its_lobby_again(
    stage, anna, boris, backup, label
):
    card = await lobby_of(anna)
    back_up(stage.database, backup)
    saved = card.text
    await boris.taps("🙋")
    if label != "▶️":
        await anna.place.configure(anna, tokens=5)
        stage.script(TWO * 3)
        await anna.taps("▶️")
    if label in "🔁📈":
        await finish(anna, boris)
    await back_to(stage, backup)
    await boris.taps(label)
    assert card.text == saved


@pytest.mark.parametrize("taps", ["🔁", "🔁 ▶️"])
async def test_a_card_whose_rematch_is_newer_than_the_backup_is_its_ending_again(
    stage, anna, boris, backup, taps
):
    card = await game_of(anna, boris)
    await finish(anna, boris)
    back_up(stage.database, backup)
    saved = card.text
    await anna.plays(taps)
    await back_to(stage, backup)
    await anna.presses(card.buttons[0])
    assert card.text == saved
    assert await boris.taps("🔁") == "One more game!"
