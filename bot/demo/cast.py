"""The example families, one for each of the bot's languages, and how their games are set up."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.demo.standin import Chat, Group, InlineQuery, Message, Pair, Person, StandIn, Tap
from bot.demo.words import words_in
from bot.screens.texts import LANGUAGES

_JOIN, _COMPUTER, _MOVER = "🙋", "🤖", "👉"
_PATIENCE = 15


@dataclass(frozen=True, slots=True)
class Family:
    language: str
    people: tuple[Person, ...]
    group: Group
    pair: Pair


def gather_families(telegram: StandIn, languages: Sequence[str] = LANGUAGES) -> list[Family]:
    families = []
    for language in languages:
        words = words_in(language)
        people = tuple(telegram.person(name, language=language) for name in words["people"])
        group = telegram.group(words["family"], supergroup=True)
        group.members.update(people)
        group.admins.add(people[0])
        families.append(Family(language, people, group, telegram.pair(people[0], people[-1])))
    return families


async def open_lobbies(telegram: StandIn, family: Family) -> None:
    """Leave two games one tap from their start: one against the computer, one for the family."""
    host, *others = family.people
    for chat, taps in (
        (telegram.private(host), [(host, _COMPUTER)]),
        (family.group, [(person, _JOIN) for person in others]),
    ):
        lobby = await _open_lobby(telegram, chat, host)
        for person, sign in taps:
            await _tap_and_see(telegram, person, lobby, sign)


async def answer_to(telegram: StandIn, tap: Tap) -> None:
    """Wait for the bot's answer. Raises TimeoutError about when Telegram would give up."""
    await _until(telegram, lambda: tap.answer is not None)


async def offer_for(telegram: StandIn, query: InlineQuery) -> None:
    """Wait for the bot's cards, or raise TimeoutError."""
    await _until(telegram, lambda: query.results is not None)


def mover_in(chat: Chat) -> Person | None:
    """Whose turn it is, on the newest board."""
    named = (_called_on(chat, each) for each in reversed(chat.messages) if each.rows)
    return next((people[0] for people in named if len(people) == 1), None)


def _called_on(chat: Chat, board: Message) -> list[Person]:
    """A board mentions its mover and nobody else. An inline one can only point at their name."""
    if not board.inline_id:
        return board.mentions
    pointed_at = board.text.partition(_MOVER)[2].partition("\n")[0]
    return [person for person in chat.members if person.name in pointed_at]


async def _open_lobby(telegram: StandIn, chat: Chat, host: Person) -> Message:
    chat.say(host, "/newgame")
    await _until(telegram, lambda: bool(chat.messages[-1].rows))
    return chat.messages[-1]


async def _tap_and_see(telegram: StandIn, person: Person, lobby: Message, sign: str) -> None:
    edits = lobby.edits
    data = next(button.data for button in lobby.buttons if button.data and sign in button.text)
    lobby.chat.tap(person, lobby, data)
    await _until(telegram, lambda: lobby.edits > edits)


async def _until(telegram: StandIn, is_so: Callable[[], bool]) -> None:
    changed = asyncio.Event()
    unwatch = telegram.watch(lambda _: changed.set())
    try:
        async with asyncio.timeout(_PATIENCE):
            while not is_so():
                await changed.wait()
                changed.clear()
    finally:
        unwatch()
