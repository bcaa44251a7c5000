"""Who may do what. The table in docs/playing.md is the rule, and each of its cells is tried."""

from dataclasses import replace
from pathlib import Path

from bot.demo.standin import Tap
from bot.handlers.routes import COMMANDS
from bot.screens import buttons, codec
from storage import records
from tests.scenes.test_guests import seat_guest

ROLES = ("host", "player", "admin", "onlooker", "removed")
REFUSALS = (
    *("Only", "Take a seat", "You were removed", "You are not at", "It's ", "That is for"),
    *(
        "That is somebody",
        "That question is",
        "The rematch is for",
        "That button is for",
        "Already",
    ),
)
ONE = "MMMMCSTP "


def documented():
    page = (Path(__file__).parents[2] / "docs/playing.md").read_text(encoding="utf-8")
    table = page.split("## Who may do what")[1].split("\n## ")[0]
    rows = [line.strip("| ").split(" | ") for line in table.splitlines() if line.startswith("|")]
    return {deed: [cell != "—" for cell in cells] for deed, *cells in rows[2:]}


async def lobby(group):
    """Mover plays too, so that nobody in the cast is to move."""
    cast = {role: group.person(role.title()) for role in (*ROLES, "mover")}
    group.chat.admins.add(cast["admin"].person)
    await cast["host"].says("/newgame")
    for role in ("player", "removed", "mover"):
        await cast[role].taps("🙋")
    await cast["host"].plays("🤖 ⚙️ 👥")
    await cast["host"].taps("❌ Removed")
    await cast["host"].taps("Back")
    return cast


async def game(group):
    """The host and the player have had a turn."""
    cast = {role: group.person(role.title()) for role in (*ROLES, "mover")}
    group.chat.admins.add(cast["admin"].person)
    seated = [cast[role] for role in ("host", "player", "removed", "mover")]
    await group.start_game(*seated, tokens=5, dice=ONE * 5)
    for human in seated[:3]:
        await human.taps("✋")
    await cast["host"].says("/remove")
    await cast["host"].taps("Removed")
    return cast


async def asked_by_a_stranger(group):
    cast = await game(group)
    await group.person("Stranger").says("/newgame")
    return cast


async def idle(group):
    cast = await game(group)
    await group.stage.wait(240)
    return cast


async def ending(group):
    cast = await game(group)
    await cast["mover"].taps("✋")
    await cast["host"].taps("✋")
    return cast


async def review(group):
    cast = await ending(group)
    await cast["mover"].taps("📈")
    return cast


async def guest(group):
    cast = await lobby(group)
    await seat_guest(cast["mover"], "Misha")
    return cast


async def known_guest(group):
    cast = await guest(group)
    await cast["mover"].plays("⚙️ 🚪")
    await cast["mover"].plays("🙋 Back")
    return cast


async def call(group):
    cast = await lobby(group)
    await cast["mover"].plays("⚙️ 📣")
    return cast


# Each deed's ways of being done: the scene, what Mover does first, and then the command or button.
DEEDS = {
    "Read, ask, and see to your own data": [
        (game, "", f"/{name}") for name in COMMANDS if name not in {"join", "leave"}
    ]
    + [(lobby, "", "❓"), (game, "/start", "Play"), (ending, "", "📈"), (call, "", "🔕")],
    "Take a seat": [
        (lobby, "", "🙋"),
        (lobby, "", "/join"),
        (game, "", "/join"),
        (lobby, "", "/newgame"),
        (asked_by_a_stranger, "", "🙋"),
    ],
    "Start, seat a computer or a guest, call players, turn the lobby's pages": [
        *((lobby, "", label) for label in ("▶️", "🤖", "🧒", "⚙️")),
        *((lobby, "⚙️", label) for label in ("📣", "👥", "🌐", "Back")),
        (lobby, "⚙️ 👥", "⭐"),
    ],
    "Leave": [(game, "", "/leave"), (lobby, "⚙️", "🚪")],
    "Change the settings or the language": [
        (lobby, "", "⚖️"),
        *((lobby, "⚙️", label) for label in ("Hard", "−5", "⏱", "Hints")),
        (lobby, "⚙️ 🌐", "English"),
        *((game, "/settings", label) for label in ("Hard", "Hints", "⏱", "⚖️", "🌐", "Done")),
        *((game, "/language", "English"), (game, "/start", "🌐"), (game, "", "/language en")),
    ],
    "Choose who starts": [(lobby, "⚙️ 👥", "🔄")],
    "Remove a player, or close that question": [
        *((game, "/remove", "Mover"), (game, "/remove", "Nobody"), (lobby, "⚙️ 👥", "❌ Mover"))
    ],
    "End the game, or close that question": [
        *((game, "/endgame", "Yes"), (game, "/endgame", "No"), (lobby, "/endgame", "Yes")),
        *((game, "/newgame", "End it"), (game, "/newgame", "Go on")),
    ],
    "Move or ask for a hint in another's turn": [
        *((game, "", label) for label in ("🎲", "✋", "✏️", "💡")),
        *((game, "✏️", label) for label in ("🍕", "🧀", "Roll", "Back")),
        (game, "✏️ 🍕", "Undo"),
    ],
    "Nudge or skip an idle player": [(idle, "", "🔔"), (idle, "", "⏭")],
    "Answer another's `/forgetme`, or use another's guest": [
        *((game, "/forgetme", "Yes"), (game, "/forgetme", "No")),
        *((guest, "/guests", "📝"), (guest, "/guests", "❌"), (known_guest, "", "+ Misha")),
    ],
    "Ask for a rematch": [(ending, "", "🔁")],
    "Read your own part of a review": [(review, "", "🍀")],
}
# The buttons for playing alone, that of a card, and those of the order of the day.
ELSEWHERE = {
    *(buttons.OpenLesson, buttons.Practise, buttons.PlayAlone, buttons.OpenCard),
    *(buttons.AskDaily, buttons.JoinScoreboard, buttons.LeaveScoreboards, buttons.OrderMove),
    buttons.NextLevel,
    buttons.MoreLanguages,  # it needs more languages than there are: see test_languages.py
}


def without_the_seed(of_game):
    """The scenes' dice are scripted, and the review would refuse them for not being the seed's."""
    return lambda *args: replace(of_game(*args), seed=None, seed_sha256=None)


async def set_the_scene(stage, scene, first):
    group = stage.group()
    cast = await scene(group)
    for step in first.split():
        await (cast["mover"].says(step) if step.startswith("/") else cast["mover"].taps(step))
    return cast, group.board


async def who_may(stage, scene, first, deed):
    """The scene is set again only after somebody has changed it."""

    def state():
        saved = stage.query("SELECT state FROM games"), stage.query("SELECT * FROM chats")
        return message.text, message.rows, saved

    allowed, cast = {}, None
    for role in reversed(ROLES):
        if cast is None:
            cast, message = await set_the_scene(stage, scene, first)
        human, before = cast[role], state()
        heard = await (human.says(deed) if deed.startswith("/") else human.taps(deed, message))
        allowed[role] = not heard.startswith(REFUSALS)
        if state() != before:
            assert allowed[role], (role, deed)
            cast = None
    return [allowed[role] for role in ROLES]


async def test_every_button_and_command_is_open_to_those_whom_the_table_names(stage, monkeypatch):
    tapped = set()

    def note(change):
        if isinstance(change, Tap):
            data = codec.decode(change.data)
            tapped.update({type(data), type(getattr(data, "action", data))})

    stage.telegram.watch(note)
    monkeypatch.setattr(records, "of_game", without_the_seed(records.of_game))
    assert list(documented()) == list(DEEDS)
    for deed, ways in DEEDS.items():
        for way in ways:
            assert await who_may(stage, *way) == documented()[deed], way
    assert tapped | ELSEWHERE == {*codec.KINDS.values(), *codec.ACTIONS.values()}
