"""People who tap and type at random."""

import logging
from random import Random

import pytest

from bot.handlers.routes import COMMANDS
from bot.screens.buttons import Act, Rematch, decode
from bot.screens.texts import LANGUAGES, texts_for
from bot.screens.toasts import went_wrong
from rules.replay import replay
from rules.table import actions
from storage.saved import table as saved_table
from tests.stage import Stage, plain_move

NAMES = ("Anna", "ANNA", "🎲 <b>🏁 & ✋🍕", "שלום" * 16, "\u3164", "x" * 65)
APOLOGIES = {went_wrong(texts_for(language)) for language in LANGUAGES}
SIGNS = {actions.Join: "🙋", actions.Start: "▶", actions.AddComputer: "🤖", actions.Bake: "🍕"}
SIGNS |= {actions.Roll: "🎲", actions.Stop: "✋", Rematch: "🔁"}
BOARDS = (
    "SELECT message_id, CAST(state AS BLOB), game_id FROM messages"
    " JOIN games ON games.id = game_id JOIN chats ON chats.id = games.chat_id"
    " WHERE telegram_id = ? AND subject = 'turn' AND NOT final"
)


def is_table(message):
    return any(isinstance(decode(each.data or ""), Act | Rematch) for each in message.buttons)


async def act(rng, human, seen):
    """Half of it is sensible, or no game would end. `seen` keeps earlier pictures' buttons."""
    said, whim = human.place.said, rng.random()
    keyed = [message for message in said if message.rows]
    seen += [(message, button) for message in keyed[-2:] for button in message.buttons]
    table = next(filter(is_table, reversed(keyed)), None)
    if whim < 0.5 and (question := next((m for m in said[-2:] if m.force_reply), None)):
        return await human.says(rng.choice(NAMES), reply_to=question)
    if table is None or whim < 0.12:
        names = [*COMMANDS, *["newgame", "join"] * 3]
        return await human.says(f"/{rng.choice(names) if table else 'newgame'}")
    message = keyed[-1] if whim < 0.22 else table
    message, button = rng.choice(seen) if whim < 0.17 else (message, rng.choice(message.buttons))
    if whim > 0.3 and len(table.mentions) == 1:
        human = human.place.enter(*table.mentions)
    if whim > 0.5:
        onward = [each for each in table.buttons if each.text[0] in "✋🙋▶🔁"]
        button = rng.choice(onward) if onward else plain_move(table) or button
    if button.data:
        toast = await human.presses(button, message)
        assert toast, f"{button} went unanswered"
        assert toast not in APOLOGIES, button
    return None


def check_signs(message):
    requests = [decode(button.data or "") for button in message.buttons]
    is_ending = any(isinstance(request, Rematch) for request in requests)
    assert ("🏁" in message.text) == is_ending
    assert not (is_ending and message.edits)
    for button, request in zip(message.buttons, requests, strict=True) if is_table(message) else ():
        action = request.action if isinstance(request, Act) else request
        sign = "✏" if action == actions.Picker(open=True) else SIGNS.get(type(action), "")
        if isinstance(action, actions.Play):
            sign = "🎲" * ("!" not in button.text) + "🍕" * bool(action.move.bake)
        assert "".join(each for each in "🙋▶🤖🎲🍕✋✏🔁" if each in button.text) == sign


def check_at_rest(stage, place):
    assert stage.query("SELECT subject FROM messages WHERE shown < wanted") == []
    for message_id, state, game_id in stage.query(BOARDS, place.chat.id):
        board, table = place.chat.find(message_id), saved_table.load(state)
        assert not table.computer, "a computer has not moved"
        playing = table.mover is not None
        rolled = table.drafted.rolled.emoji if playing else ""
        lines = [line for line in board.text.split("\n") if line.startswith("🎲")]
        assert [line.replace(" ", "") for line in lines] == ([f"🎲{rolled}"] if rolled else [])
        assert [(person.id,) for person in board.mentions] == stage.query(
            "SELECT user_id FROM seats JOIN players ON id = player_id WHERE game_id=? AND seat=?",
            *(game_id, table.holder(table.mover) if playing else -1),
        )


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_that_people_do_upsets_the_bot(tmp_path, caplog, seed):
    await let_loose(tmp_path, caplog, seed, steps=150)


async def let_loose(tmp_path, caplog, seed, steps):
    """Odd seeds are paced, so that people also tap on pictures that lag."""
    rng, paced, changes = Random(seed), seed % 2, []
    async with Stage(tmp_path, pace=20 * paced) as stage:
        group = stage.group()
        humans = [group.person(name, rng.choice(LANGUAGES)) for name in rng.sample(NAMES[:5], 3)]
        humans.append(humans[0].in_private)
        seen = {human.place: [] for human in humans}
        for human in humans[-2:]:  # short games
            await human.says("/settings")
            for _ in range(3):
                await human.taps("−5")
        stage.telegram.watch(changes.append)
        for _ in range(steps):
            human, whim = rng.choice(humans), rng.random()
            await act(rng, human, seen[human.place])
            if whim < 0.005:
                await stage.stop()
                await stage.wait(15)  # a new start has a full bucket, so let the old one refill
                await stage.start()
            await stage.wait(rng.choice([200, 700, 90_000]) if whim < 0.04 else 5 * paced * whim)
            while changes:
                if getattr(change := changes.pop(), "sender", None) is stage.telegram.bot:
                    check_signs(change)
            if whim < 0.04 or not paced:
                check_at_rest(stage, human.place)
        assert [r.getMessage() for r in caplog.records if r.levelno >= logging.WARNING] == []
        for record in stage.records():
            assert replay(record).scores == record.scores
