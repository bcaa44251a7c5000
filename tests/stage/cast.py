import re
from copy import copy

from bot.demo.standin import Answer, StartButton
from bot.demo.standin.world.links import start_payload


def signed(message, sign):
    """The first button with this in its label, if any."""
    return next((button for button in message.buttons if sign in button.text), None)


def plain_move(message):
    """The button that a plain player taps: the top one, until ✋ takes three tokens or the last."""
    stop = signed(message, "✋")
    pool = re.match(r".*\n[^\d\n]*(\d+)[^\d\n]*\n", message.text)
    enough = min(3, int(pool[1])) if pool else 3
    if stop and int(re.search(r"\d", stop.text)[0]) >= enough:
        return stop
    return signed(message, "🎲") or signed(message, "🍕")


def _is_ours(message):
    return message.via_bot or (message.sender.is_bot and not message.sender_chat)


class Place:
    """A chat, as its members see it."""

    def __init__(self, stage, chat):
        self.stage, self.chat = stage, chat
        self.humans = {}

    def person(self, name, language="en"):
        return self.enter(self.stage.telegram.person(name, language=language))

    def enter(self, person):
        self.chat.members.add(person)
        return self.humans.setdefault(person, Human(self, person))

    @property
    def said(self):
        """The bot's messages and cards, oldest first."""
        return list(filter(_is_ours, self.chat.messages))

    def film(self):
        """A list that gains a copy of each of the bot's messages as it is sent or edited."""

        def note(change):
            if getattr(change, "chat", None) is self.chat and change in self.said:
                frames.append(copy(change))

        frames = []
        self.stage.telegram.watch(note)
        return frames

    @property
    def last(self):
        return self.said[-1]

    @property
    def board(self):
        """The newest message with buttons."""
        return next(each for each in reversed(self.said) if each.rows)

    @property
    def labels(self):
        return [button.text for button in self.board.buttons]

    @property
    def game_id(self):
        """Of the chat's newest game, for tests that write a button's data themselves."""
        query = "SELECT max(games.id) FROM games JOIN chats ON chats.id = chat_key"
        return self.stage.query(f"{query} WHERE telegram_id = ?", self.chat.id)[0][0]

    @property
    def mover(self):
        if self.board.via_bot:  # a card mentions nobody
            return next(h for p, h in self.humans.items() if f"👉 {p.name} " in self.board.text)
        (person,) = self.board.mentions
        return self.enter(person)

    @property
    def is_over(self):
        return "🏁" in self.board.text

    async def start_game(self, host, *others, dice="", tokens=None, hard=False):
        """In a chat's first game the host starts."""
        await host.says("/newgame")
        for other in others:
            await other.taps("🙋")
        await self.configure(host, tokens=tokens, hard=hard)
        self.stage.script(dice)
        await host.taps("▶️")

    async def configure(self, host, *, tokens=None, hard=False):
        if tokens is None and not hard:
            return
        await host.taps("⚙️")
        if hard:
            await host.presses(self.board.rows[0][1])
        if tokens is not None:
            while int((await host.taps("−5")).split()[0]) > 5:
                pass
            for label in ["+5"] * (tokens // 5 - 1) + ["+1"] * (tokens % 5):
                await host.taps(label)

    async def play_on(self, *, pause=0.0, most=2000):
        """Everybody plays plainly until the ending."""
        for _ in range(most):
            if self.is_over:
                return
            await self.mover.presses(plain_move(self.board))
            await self.stage.wait(pause)
        raise AssertionError("the game does not end")


class Human:
    """A person in one chat."""

    def __init__(self, place, person):
        self.place, self.person = place, person
        self.last_tap = None

    def within(self, place):
        return place.enter(self.person)

    @property
    def in_private(self):
        stage = self.place.stage
        place = Place(stage, stage.telegram.private(self.person))
        return place.humans.setdefault(self.person, Human(place, self.person))

    async def says(self, text, **how):
        """Returns the text of what the bot sent in answer."""
        sent = self.place.chat.say(self.person, text, **how)
        await self.place.stage.settle()
        return "\n".join(each.text for each in self.place.said if each.id > sent.id)

    async def follows(self, link):
        """Go where a tap's answer, a link button or an inline answer's button leads.

        That is the private chat, where the app sends `/start`. Returns what the bot says to it.
        """
        if isinstance(link, StartButton):
            payload = link.start_parameter
        else:
            url = link.opens if isinstance(link, Answer) else link.url
            payload = start_payload(url or "", self.place.stage.telegram.username)
        assert payload, f"{link} does not open the bot"
        return await self.in_private.says(f"/start {payload}")

    async def types_the_bots_name(self):
        query = self.place.chat.ask_inline(self.person)
        await self.place.stage.settle()
        return query

    async def posts_a_card(self):
        card = self.place.chat.send_inline(await self.types_the_bots_name())
        await self.place.stage.settle()
        return card

    async def plays(self, labels):
        """Tap each of these labels, which spaces separate. Returns the last toast."""
        return [await self.taps(label) for label in labels.split()][-1]

    async def taps(self, label, message=None):
        """Tap the button with this label, or else the first that holds it. Returns the toast."""
        message = message or self.place.board
        matching = [button for button in message.buttons if label in button.text]
        assert matching, f"no {label!r} among {[button.text for button in message.buttons]}"
        return await self.presses(min(matching, key=lambda b: b.text != label), message)

    async def presses(self, button, message=None):
        """`button` may be one kept from an earlier picture, or raw data."""
        data = button if isinstance(button, str) else button.data
        self.last_tap = self.place.chat.tap(self.person, message or self.place.board, data)
        await self.place.stage.settle()
        return self.last_tap.answer and self.last_tap.answer.text
