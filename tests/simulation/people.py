"""People who tap and type. Half of it is sensible, or no game would end."""

import re
from collections import defaultdict
from itertools import count

from tests.simulation.reading import ended, has, numbers, ordered, quoted, scored, tables
from tests.simulation.world import Broken, Venue
from tests.stage import plain_move, signed

_LANGUAGES = ("en", "en", "ru", "uk", "es", "pt-br", "id", "nl", None)
_COMMANDS = (
    *("newgame", "board", "join", "daily") * 3,
    *("leave", "endgame", "remove", "settings", "language", "guests", "top", "stats", "record"),
    *("privacy", "forgetme", "id", "start", "rules", "tutorial", "help", "status", "nonsense"),
)
# A name holds a mark that nobody else has, unless it is blank or has namesakes.
_NAMES = ("{}", "{}", "{}", "{} 🎲 <b>🏁 & ✋🍕", "{} " + "שלום" * 12, "\u3164", "Anna", "ANNA")


class People:
    def __init__(self, world):
        self._world, self._rng, self._numbers = world, world.rng, count(1)
        self._marks = defaultdict(list)  # each person's own, and their guests'
        self._seen = defaultdict(list)  # the buttons of each venue's earlier pictures
        self._everybody = [self._newcomer() for _ in range(4)]

    async def move_in(self, kind):
        """Open a chat of this kind, and in it a lobby for a short game with some time limit."""
        world, rng = self._world, self._rng
        people = rng.sample(self._everybody, {"private": 1, "inline": 2}.get(kind, 3))
        venue = await self._inline(people) if kind == "inline" else await self._chat(kind, people)
        limit = ["⏱"] * rng.choice((0, 0, 1, 1, 2, 2, 3))
        for sign in ("⚙", "−5", "−5", *limit, "⬅"):
            await world.wait(4 * world.is_paced)
            (lobby,) = tables(venue)
            await self._tap(venue, people[0], lobby, signed(lobby, sign))

    def act(self, venue):
        """One tap or one message. It does not wait for the bot."""
        rng, whim = self._rng, self._rng.random()
        person, said = rng.choice(venue.people), venue.said
        keyed, seen = [each for each in said if each.rows], self._seen[venue]
        seen += [(message, button) for message in keyed[-2:] for button in message.buttons]
        table = next((each for each in reversed(keyed) if quoted(each) or ended(each)), None)
        question = next((each for each in said[-2:] if each.force_reply), None)
        if question and whim < 0.6:
            self._say(venue, person, self._name("Kid", person), reply_to=question)
        elif not venue.card and (table is None or whim < 0.14):
            self._type(venue, person, rng.choice(_COMMANDS) if table else "newgame")
        elif seen and (table is None or whim < 0.19):
            self._press(venue, person, *rng.choice(seen))
        elif table:
            message = rng.choice(keyed[-3:]) if whim < 0.27 else table
            button = self._sensible(venue, table) if whim > 0.45 else rng.choice(message.buttons)
            self._press(venue, (whim > 0.32 and self._awaited(venue)) or person, message, button)

    async def take_the_order(self, venue, most_taps):
        """Somebody goes from this chat to the order of the day, and plays it for a while."""
        world, rng = self._world, self._rng
        person = min(venue.people, key=lambda each: (self._is_done_for_today(each), rng.random()))
        desk = self._desk(person)
        if venue in world.groups and (person.id not in venue.entrants or rng.random() < 0.2):
            await self._enter(venue, person)
        if not any(map(ordered, desk.said)) or rng.random() < 0.3:
            self._say(desk, person, rng.choice(("/daily", "/start daily")))
        await self.play_the_order(person, most_taps)
        return person

    async def play_the_order(self, person, most_taps):
        """Now and then they tap any button at all, or one of an earlier picture."""
        world, rng, desk = self._world, self._rng, self._desk(person)
        enough = rng.choice((1, 1, 3))
        for _ in range(most_taps):
            await world.wait(1.2 if world.is_paced else 0.6)
            board = next(filter(ordered, reversed(desk.said)), None)
            if not board:
                return
            self._seen[desk] += [(board, button) for button in board.buttons]
            whim = rng.random()
            if whim < 0.08:
                self._press(desk, person, *rng.choice(self._seen[desk]))
            else:
                button = rng.choice(board.buttons) if whim < 0.2 else _up_to(enough, board)
                self._press(desk, person, board, button)
            if not world.is_up or desk.is_cut_off or self._is_done_for_today(person):
                return

    def ask_for_a_game(self, venue):
        """In a forum, they ask in the topic that is the next to be deleted."""
        where = {"thread": venue.threads[-1]} if venue.kind == "forum" else {}
        self._say(venue, venue.people[0], "/newgame", **where)

    def ask_for_the_scoreboard(self, venue):
        self._say(venue, self._rng.choice(venue.people), "/daily")

    def rename(self, venue):
        """The mark stays and gains an ending, since a board keeps a name until it is redrawn."""
        person = self._rng.choice(venue.people)
        person.name = re.sub(r"(?<=\dx)(r\d+)?", f"r{next(self._numbers)}", person.name)
        self._say(venue, person, "/id")

    def come_or_go(self, venue):
        person, chat = self._rng.choice(venue.people), venue.chat
        self._did(venue, person, "comes or goes")
        if person in chat.members:
            is_announced = self._rng.random() < 0.8
            chat.leave(person, notice=is_announced)
            venue.entrants -= {person.id} if is_announced else set()
        else:
            chat.join(person)

    async def be_forgotten(self, venue):
        """Somebody else takes their place, so that whatever is found of them later is a fault."""
        world, person = self._world, self._rng.choice(venue.people)
        self._say(venue, person, "/forgetme")
        await world.wait(15 * world.is_paced)
        question, yes = venue.said[-1], f"forget:{person.id}:1"
        if yes not in [button.data for button in question.buttons]:
            return
        self._did(venue, person, "is forgotten")
        venue.chat.tap(person, question, yes)
        await world.settle()
        world.erased[person.id] = self._marks[person]
        world.counts["erasures"] += 1
        heir = self._newcomer()
        for people in (self._everybody, *(each.people for each in world.chats)):
            if person in people:
                people.remove(person)
                people.extend([heir] if people else [])  # a private chat is left empty

    async def finish(self, venue):
        """Play the running game to its end, with whoever it takes."""
        world = self._world
        helpers = [*venue.people, *(self._newcomer() for _ in range(2 * (venue.kind != "private")))]
        if not venue.people:  # an erased person's chat, or a deleted card
            return
        if venue.swept:
            self._say(venue, venue.people[0], "/board")
        for _ in range(1000):
            await world.wait(0.6)
            game = world.saved.live_game(venue)
            if not (game and game.play):
                return
            boards = [each for each in tables(venue) if quoted(each) == (game.id, game.roll)]
            if not boards or (game.mover is not None and not game.awaited):
                await world.wait(3)
            elif game.awaited:
                await self._tap(venue, self._awaited(venue), boards[-1], _plainly(boards[-1]))
            elif helpers:
                button = signed(boards[-1], "🙋") or _plainly(boards[-1])
                await self._tap(venue, helpers.pop(0), boards[-1], button)
            else:  # every seat is taken, or nobody else can get into the chat
                world.counts["games without players"] += 1
                return
        raise Broken(f"the game in {venue} cannot be finished")

    async def _chat(self, kind, people):
        telegram = self._world.telegram
        if kind == "private":
            venue = self._desk(people[0])
        else:
            chat = telegram.group(kind, supergroup=kind == "comments", forum=kind == "forum")
            chat.members.update(people)
            chat.admins.update([people[0], telegram.bot][: self._rng.randint(1, 2)])
            venue = Venue(kind, chat, people, [chat.id])
        if kind == "forum":
            venue.threads += [chat.open_topic(name) for name in ("Games", "News")]
        if kind == "comments":
            venue.threads += [chat.channel_post("News").id] * 3
        self._world.venues.append(venue)
        self.ask_for_a_game(venue)
        return venue

    def _desk(self, person):
        desks = self._world.desks
        if person not in desks:
            chat = self._world.telegram.private(person)
            desks[person] = Venue("private", chat, [person], [chat.id])
        return desks[person]

    def _is_done_for_today(self, person):
        order = self._world.saved.orders.get((person.id, self._world.today))
        return bool(order and order.stars)

    async def _enter(self, venue, person):
        if not any(map(scored, venue.said)):
            self._say(venue, person, "/daily")
            await self._world.wait(4 * self._world.is_paced)
        for scoreboard in list(filter(scored, venue.said))[-1:]:
            await self._tap(venue, person, scoreboard, scoreboard.buttons[0])

    async def _inline(self, people):
        chat = self._world.telegram.pair(*people)
        query = chat.ask_inline(people[0])
        await self._world.settle()
        card = chat.send_inline(query)
        venue = Venue("inline", chat, people, [card.inline_id], card)
        self._world.venues.append(venue)
        await self._tap(venue, people[0], card, signed(card, "🙋"))
        return venue

    def _newcomer(self):
        person = self._world.telegram.person("", language=self._rng.choice(_LANGUAGES))
        person.name = self._name("Person", person)
        return person

    def _name(self, stem, owner):
        self._marks[owner].append(mark := f"{stem}{next(self._numbers)}x")
        return self._rng.choice(_NAMES).format(mark)

    def _awaited(self, venue):
        game = self._world.saved.live_game(venue)
        return game and self._world.telegram.people.get(game.awaited)

    def _sensible(self, venue, table):
        if not has(table, "▶"):
            return signed(table, "🔁") or signed(table, "🙋") or _plainly(table)
        game = self._world.saved.live_game(venue)
        can_start = game and len(game.present) > 1 and self._rng.random() < 0.7
        return signed(table, "▶" if can_start else self._rng.choice("🙋🙋🤖🧒")) or _plainly(table)

    def _type(self, venue, person, command):
        whim, talk = self._rng.random(), [each for each in venue.chat.messages if not each.service]
        if whim < 0.1 and talk:
            self._say(venue, person, f"/{command}", reply_to=self._rng.choice(talk[-5:]))
        elif whim < 0.15 and venue.kind != "private":
            self._say(venue, person, f"/{command}", anonymous=True)
        else:
            self._say(venue, person, f"/{command}@{self._world.telegram.username}")

    def _say(self, venue, person, text, **how):
        thread = None if "reply_to" in how else self._rng.choice(venue.threads)
        message = venue.chat.say(person, text, **{"thread": thread} | how)
        venue.scoreboards_owed += text.startswith("/daily")
        self._did(venue, person, f"says {text!r} in thread {message.thread}")

    async def _tap(self, venue, person, message, button):
        self._press(venue, person, message, button)
        await self._world.settle()

    def _press(self, venue, person, message, button):
        world = self._world
        is_erasure = button.data == f"forget:{person.id}:1"  # which `be_forgotten` keeps track of
        if not button.data or is_erasure or message.chat is not venue.chat:
            return
        tap = venue.chat.tap(person, message, button.data)
        venue.scoreboards_owed += button.data == "daily"
        venue.entrants |= {person.id} if button.data.startswith("enter:") else set()
        self._did(venue, person, f"taps {button.text!r} ({button.data}) on {message.id}")
        if world.is_up and not venue.is_cut_off and person.id not in world.shut_out:
            world.taps.append(tap)
            if quoted(message) and button in message.buttons:
                world.strays.discard(message)  # now the bot knows of it

    def _did(self, venue, person, what):
        venue.acted_at = self._world.now
        self._world.tell(f"{venue}: {person.id} {what}")


def _up_to(enough, board):
    """An order's top button, until ✋ takes enough pizzas or is green."""
    stop = signed(board, "✋")
    is_enough = stop and (stop.style or numbers(stop.text)[0] >= enough)
    return stop if is_enough else signed(board, "⬅") or board.buttons[0]


def _plainly(board):
    return signed(board, "✋") or signed(board, "⬅") or plain_move(board) or board.buttons[0]
