"""A card, posted in a chat of two that has no bot in it."""

import asyncio
import re
from contextlib import closing

import pytest

from bot.demo.standin import Tap
from bot.solver.solver import MOST_REVIEWS_A_CHAT
from rules import replay
from storage import status
from storage.files import open_to_read
from tests.bot.cli.program import until
from tests.service.faults import tamper, writes
from tests.stage import Place, signed

ONE, TWO = "MMMMCSTP ", "MMMMCCCC "
ANEW = "For a new game, type @pizza_marathon_demo_bot in this chat."


@pytest.fixture
def pair(stage):
    """In every scene here, nobody is mentioned or sent to a command or an admin."""

    def note(change):
        if isinstance(change, Tap) and change.answer and change.message.chat is place.chat:
            toasts.append(change.answer.text)

    people = [stage.telegram.person(name) for name in ("Anna", "Boris")]
    place, toasts = Place(stage, stage.telegram.pair(*people)), []
    for person in people:
        place.enter(person)
    film = place.film()
    stage.telegram.watch(note)
    yield place
    assert [each for each in film if each.mentions] == []
    texts = [*toasts, *(each.text for each in film)]
    assert [each for each in texts if re.search(r"/[a-z]|admin|[0-9a-f]{16}", each)] == []


@pytest.fixture
def anna(pair):
    return next(iter(pair.humans.values()))


@pytest.fixture
def boris(pair):
    return list(pair.humans.values())[1]


@pytest.fixture
def vera(pair):
    """A card may be posted in a larger chat too."""
    return pair.person("Vera")


@pytest.fixture
async def card(anna, boris):
    """A lobby with both of them in it."""
    card = await anna.posts_a_card()
    for player in (anna, boris):
        await player.taps("🙋")
    return card


async def start(pair, host, dice=""):
    await pair.configure(host, tokens=5)
    pair.stage.script(dice)
    await host.taps("▶️")


async def test_the_card_is_personal_uncached_and_in_the_typists_language(stage, pair, anna):
    query = await anna.types_the_bots_name()
    (offered,) = query.results
    assert (query.is_personal, query.cache_time) == (True, 0)
    assert "playing right now" in offered.text
    assert stage.query("SELECT * FROM chats") == []
    card = await pair.person("Оля", "ru").posts_a_card()
    assert await anna.taps("🙋") == "You're in!"
    assert "Играют: Anna" in card.text


async def test_whoever_taps_first_is_the_host(anna, boris):
    card = await anna.posts_a_card()
    first_button = card.buttons[0]
    await boris.presses(first_button)
    assert await boris.presses(first_button) == "You are already at the table"
    assert await anna.presses(first_button) == "You're in!"
    assert "Playing: Boris (host), Anna\n" in card.text
    assert "playing right now" in card.text


async def test_a_game_and_its_rematch_are_one_message(stage, pair, card, anna, boris):
    await start(pair, anna, TWO * 3)
    for player in (anna, boris, anna):
        await player.taps("✋")
    assert card.text.startswith("🏁 Anna wins!")
    await boris.taps("🔁")
    assert "Playing: Anna, Boris (host)\nBoris starts" in card.text
    stage.script(TWO * 3)
    await boris.taps("▶️")
    for player in (boris, anna, boris):
        await player.taps("✋")
    assert "🏆 Wins this evening: Anna\xa01 · Boris\xa01" in card.text
    assert (pair.chat.messages, card.photo) == ([card], None)


async def test_a_game_outlives_a_kill_and_its_record_verifies(stage, pair, card, anna, boris):
    await start(pair, anna)
    await anna.taps("🎲")
    await stage.kill()
    await stage.start()
    await pair.play_on()
    (record,) = stage.records()
    assert (record.chat_id, record.players) == (0, ("Anna", "Boris"))
    assert record.seed
    assert replay(record).is_over


async def test_the_review_is_the_tappers_own_part(pair, card, anna, boris, vera):
    await start(pair, anna)
    await pair.play_on()
    ending = card.text
    assert (await boris.taps("📈")).startswith("The dice were")
    assert await vera.taps("📈") == "That is for those who played this game"
    assert card.text == ending


async def test_each_card_has_its_own_allowance_of_reviews(stage, monkeypatch):
    async def ask_later(question):
        await everybody_has_asked.wait()
        return await ask(question)

    players = []
    for _ in range(MOST_REVIEWS_A_CHAT + 1):
        chat = stage.group()
        host, other = chat.person("Anna"), chat.person("Boris")
        await host.posts_a_card()
        await host.taps("🙋")
        await other.taps("🙋")
        await chat.configure(host, tokens=5)
        await host.taps("▶️")
        await chat.play_on()
        players.append(host)
    everybody_has_asked, ask = asyncio.Event(), stage.app.solver.supervisor.ask
    monkeypatch.setattr(stage.app.solver.supervisor, "ask", ask_later)
    cards = [(each.place.chat, each.person, each.place.board) for each in players]
    taps = [chat.tap(person, card, signed(card, "📈").data) for chat, person, card in cards]
    await until(lambda: stage.telegram.quiet)
    everybody_has_asked.set()
    await stage.settle()
    assert [tap.answer.text for tap in taps if "busy" in tap.answer.text] == []


async def test_one_person_plays_a_computer_and_then_the_next_level(stage, pair, anna):
    card = await anna.posts_a_card()
    await anna.plays("🙋 🤖")
    await start(pair, anna, "MMMMCCCC SSSSTP TTTTP PPPP")
    await anna.plays("🍕 🍕 🍕 🍕 ⭐")
    assert "🤖\xa0Chef" in card.text
    await pair.play_on()
    assert [record.seats[1] for record in stage.records()] == ["computer:steady", "computer:master"]


async def test_the_settings_and_the_language_are_the_cards_own(pair, card, anna, boris):
    await boris.plays("⚖️ ⚙️ Hard 🌐 Русский")
    assert "Играют" in card.text
    other = await anna.posts_a_card()
    await anna.taps("🙋", other)
    assert other.text.endswith(
        "Playing: Anna (host)\nIt takes two to play. Who else is in?\n20 tokens"
    )
    await anna.taps("▶️", card)
    assert "Осталось 20 жетонов" in card.text


async def test_the_picker_the_hint_and_the_rules(pair, card, anna, boris):
    assert (await boris.taps("❓")).startswith("4 matching dice make a pizza")
    await start(pair, anna, "MCCCS*** MSTPP")
    assert "Chance to win" in await anna.taps("💡")
    assert await boris.taps("✏️") == "It's Anna's turn"
    assert await anna.plays("✏️ 🧀🧀🧀🧂 🧂 🧂 Roll") == "🍕 Rolled: 🍄🌭🍅🌶️🌶️"
    assert "Set aside: 🧂🧂" in card.text


async def test_the_time_limit_skips_and_marks_away(stage, pair, card, anna, boris):
    await anna.plays("⚙️ ⏱ Back")
    await start(pair, anna, "MMCCSSTP " + ONE + "MMCCSSTP")
    await stage.wait(45)
    assert card.text.endswith("Time is running out.")
    assert [call for call in writes(stage) if call.error] == []
    await stage.wait(20)
    assert "⏰ Anna runs out of time." in card.text
    await boris.taps("✋")
    await stage.wait(65)
    assert "💤 Anna is away" in card.text
    assert await anna.taps("🙋") == "Welcome back!"


async def test_the_board_has_a_door_and_a_tap_brings_one_back(pair, card, anna, boris, vera):
    await vera.taps("🙋")
    await start(pair, anna, "MMCCSSTP " * 2)
    assert await anna.taps("🚪") == "You have left the table"
    assert (pair.mover, "💤 Anna is away" in card.text) == (boris, True)
    assert await anna.taps("🚪") == "You have stepped away already"
    assert await anna.taps("✏️") == "Welcome back!"
    await boris.taps("✏️")
    assert pair.labels[-2:] == ["🚪 Leave", "❓ Rules"]


async def test_nothing_is_offered_that_needs_a_message(stage, pair, anna, boris):
    film = pair.film()
    await anna.posts_a_card()
    await anna.taps("🙋")
    await boris.plays("🙋 ⚙️ 🚪")
    await boris.plays("🙋 👥 Back")
    await start(pair, anna, "MMCCSSTP")
    await stage.wait(245)
    assert await boris.taps("⏭") == "The turn is skipped"
    assert pair.mover is boris
    assert not any(signed(each, sign) for each in film for sign in "🧒📣🔔💬")


async def test_every_refusal_says_what_can_be_done_here(stage, pair, card, anna, boris, vera):
    join = signed(card, "🙋")
    assert await vera.taps("⚖️") == await vera.taps("▶️") == "Take a seat first: tap 🙋"
    await anna.plays("⚙️ 👥")
    assert await vera.taps("❌ Boris") == "Only the host, Anna, can do that"
    await anna.taps("▶️")
    await stage.wait(245)
    assert await vera.presses(join) == f"This game has begun without you. {ANEW}"
    assert await vera.taps("⏭") == f"This game has begun without you. {ANEW}"


async def test_a_finished_or_unknown_card_says_so(stage, pair, card, anna, boris, vera):
    join = signed(card, "🙋")
    await start(pair, anna, "MMMMCCCC SSSSTP TTTTP PPPP")
    stop = signed(card, "✋")
    await anna.plays("🍕 🍕 🍕 🍕")
    assert await vera.presses(join) == await anna.presses(stop) == "The game is over. Anna wins!"
    answers = [await vera.taps("🔁")]
    await stage.stop()
    await stage.start(database_path=stage.database.with_name("another.db"))
    answers += [await anna.taps("🔁"), await anna.taps("📈"), await anna.presses(stop)]
    assert set(answers) == {f"This game is over. {ANEW}"}
    assert card.text.startswith("🏁 Anna wins!")


async def test_only_somebody_who_may_play_in_private_gets_a_card(stage, pair, anna, boris):
    await stage.restart(allowed_chats=frozenset({anna.person.id}))
    card = await anna.posts_a_card()
    for player in (boris, anna):
        assert await player.taps("🙋") == "You're in!"
    assert "Boris (host), Anna" in card.text
    assert (await boris.types_the_bots_name()).results == []


async def test_a_blocked_person_gets_no_card_and_holds_no_table_up(stage, pair, card, anna, boris):
    await anna.taps("🤖")
    await start(pair, anna, "MMCCSSTP")
    await stage.stop()
    tamper(stage, "INSERT INTO blocked VALUES (?)", anna.person.id)
    await stage.start()
    assert pair.mover is boris
    assert await anna.taps("🎲") is None
    assert (await anna.types_the_bots_name()).results == []


async def test_forgetme_redraws_a_live_card(stage, pair, card, anna, boris):
    await start(pair, anna)
    await anna.in_private.says("/forgetme")
    await anna.in_private.taps("Yes")
    assert "Anna" not in card.text
    assert card.text.endswith("To start afresh, send the game to this chat again.")
    assert stage.query("SELECT name FROM players") == [(None,), ("Boris",)]


async def test_a_cards_game_is_counted_but_makes_no_chat_and_no_standings(
    stage, pair, card, anna, boris
):
    await start(pair, anna, "MMMMCCCC SSSSTP TTTTP PPPP")
    await anna.plays("🍕 🍕 🍕 🍕")
    assert "badges" not in card.text
    await anna.taps("🔁")
    with closing(open_to_read(stage.database)) as db:
        counted = status.read(db, stage.clock.true_time())
    assert (counted.finished_games, counted.live_games) == (1, 1)
    assert (counted.chats, counted.busiest_chats) == (0, {})


async def test_a_deleted_card_is_left_alone(stage, pair, card, anna):
    await anna.plays("⚙️ ⏱ ▶️")
    pair.chat.delete(card)
    await stage.wait(3600)
    before = len(stage.telegram.calls)
    await stage.restart()
    await stage.wait(24 * 3600)
    assert [call for call in stage.telegram.calls[before:] if call.chat] == []


@pytest.mark.parametrize("command", ["/start", "/newgame"])
async def test_play_with_a_friend_opens_the_picker_or_else_adds_the_bot_to_a_group(
    stage, anna, command
):
    alone = anna.in_private
    await alone.says(command)
    assert signed(alone.place.board, "Play with a friend").chooses_chat
    stage.telegram.inline_mode = False
    await stage.restart()
    await alone.says(command)
    assert signed(alone.place.board, "Play with a friend").url.endswith("?startgroup=play")
    assert len([each for each in alone.place.board.buttons if each.url]) == 1


async def test_a_refusal_redraws_a_lobby_and_only_an_old_button_redraws_a_board(
    stage, pair, card, anna, vera
):
    async def redraws(button):
        card.text = "Out of date"
        await vera.presses(button)
        return card.text != "Out of date"

    assert await redraws(signed(card, "▶️"))
    await start(pair, anna)
    assert not await redraws(signed(card, "✏️"))
    assert await redraws("from another version")


async def test_the_first_button_of_a_card_seats_a_latecomer_in_its_rematch(pair, anna, boris):
    card = await anna.posts_a_card()
    first_button = card.buttons[0]
    await anna.plays("🙋 🤖")
    await start(pair, anna, "MMMMCCCC SSSSTP TTTTP PPPP")
    await anna.plays("🍕 🍕 🍕 🍕 🔁")
    assert await boris.presses(first_button) == "You're in!"


async def test_a_second_start_is_told_that_the_game_has_begun_whoever_is_allowed_by_then(
    stage, pair, card, anna, boris
):
    second = signed(card, "▶️")
    await anna.taps("▶️")
    told = await boris.presses(second)
    await stage.restart(allowed_chats=frozenset({1}))
    assert await boris.presses(second) == told


async def test_only_an_allowed_person_is_needed_to_start_and_not_to_set_the_table(
    stage, card, anna
):
    await stage.restart(allowed_chats=frozenset({1}))
    assert await anna.taps("🤖") == "🤖\xa0Cook is in!"
