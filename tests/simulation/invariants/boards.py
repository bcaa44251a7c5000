"""Once things settle, each chat shows its saved game, in its own topic, and no other board."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass

from tests.simulation.reading import (
    dice_lines,
    dice_shown,
    ended,
    has,
    once_an_edit,
    quoted,
    reminds,
    tables,
)
from tests.simulation.world import Broken

_DELETABLE_FOR = 48 * 3600
_MARK = re.compile(r"[A-Z][a-z]+\d+x")  # the part of a name that nobody else has


@once_an_edit
def difference(message, game):
    """The first way in which this message is not a true picture of the live game, if any."""
    if quoted(message) != (game.id, game.roll):
        return f"it is of the game and roll {quoted(message)}"
    names = set(_MARK.findall(" ".join(filter(None, game.names.values()))))
    named = set(_MARK.findall(message.text))
    facts = [("names", named, names if game.shows_its_front else names & named)]
    if game.play is None:
        facts += [("▶️", has(message, "▶"), True)]
        facts += [("the settings", has(message, "⏱"), game.state.get("page") == "settings")]
    else:
        in_play = game.dice_in_play if game.mover is not None else {}
        to_mention = [game.awaited] if game.awaited and not message.inline_id else []
        ticks = sum("✅" in button.text for button in message.buttons)
        facts += [
            ("dice", dice_shown(message), dice_lines(in_play)),
            ("mentions", [person.id for person in message.mentions], to_mention),
            ("ticks", ticks, len(game.state.get("picks", ())) if game.awaited else 0),
            ("⏭", has(message, "⏭"), game.idle == 2 and game.others_wait),
            ("⏰", reminds(message), bool(game.limit and game.is_reminded and not game.idle)),
        ]
        for seat, name in game.names.items():
            if name and _MARK.fullmatch(name) and game.shows_its_front:
                shown = re.search(rf"{name}\s(\d+)", message.text)
                facts += [(f"{name}'s score", shown and int(shown[1]), game.play["scores"][seat])]
    return next((f"{what}: {got!r}, not {due!r}" for what, got, due in facts if got != due), None)


@dataclass
class _Watch:
    game: object = None  # the newest, as last seen
    changed_at: float = 0.0
    fault: str | None = None
    needs_send: bool = False


class Boards:
    def __init__(self, world):
        self._world, self._watches = world, defaultdict(_Watch)
        self._threads = {}  # in which each game was first seen
        self._game_of = {}  # each message that has been a lobby, a board or an ending

    def look(self):
        for venue in self._world.venues:
            watch = self._watches[venue]
            if watch.fault and self._world.now > self._deadline(venue, watch):
                raise Broken(f"boards: in {venue}, {watch.fault}")
            game = self._newest(venue, watch.game)
            if (game and game.state) != (watch.game and watch.game.state):
                watch.changed_at = self._world.now
            watch.game = game
            watch.fault, watch.needs_send = self._fault(venue, game)
            self._check_topic(venue)

    def _newest(self, venue, last):
        saved = self._world.saved
        if live := saved.live_game(venue):
            return live
        game = last and saved.games.get(last.id)
        # An ending that was sent before an upgrade stays behind.
        is_owed = game and game.status == "finished" and game.chat == last.chat == venue.ids[-1]
        return game if is_owed else None

    def _deadline(self, venue, watch):
        excuses = [self._world.up_from, venue.edits_from]
        excuses.append(venue.sends_from if watch.needs_send else -math.inf)
        return max(watch.changed_at, venue.acted_at, *excuses) + self._world.patience

    def _fault(self, venue, game):
        """What is wrong, and whether it may take more than an edit to put that right."""
        boards = tables(venue)
        known = [each for each in boards if each not in self._world.strays]
        pictures = [*venue.swept, *venue.said]
        if game is None:
            true = []
        elif game.status == "finished":
            true = [each for each in pictures if ended(each) == game.id]
        else:
            true = [each for each in [*venue.swept, *boards] if not difference(each, game)]
        if game and not true:
            own = [each for each in known if quoted(each)[0] == game.id]
            why = difference(own[-1], game) if own else "it has no message"
            return f"game {game.id} ({game.status}, roll {game.roll}) is not shown: {why}", not own
        if game and game.mover is not None and not game.awaited:
            return f"a computer does not move in game {game.id}", False
        spare = [each for each in known if each not in true] + [e for e in known if e in true][1:]
        spare += self._leftovers(venue)
        return (f"message {spare[0].id} is a board too many" if spare else None), True

    def _leftovers(self, venue):
        """A game is one message, with or without buttons, while the others can be deleted."""
        world, by_game = self._world, defaultdict(list)
        for message in venue.said:
            if game_id := ended(message) or (quoted(message) or [None])[0]:
                self._game_of[message] = game_id
            is_deletable = world.clock.true_time() - message.date < _DELETABLE_FOR
            if message in self._game_of and is_deletable and message not in world.strays:
                by_game[self._game_of[message]].append(message)
        return [message for messages in by_game.values() for message in messages[:-1]]

    def _check_topic(self, venue):
        """A game stays in its topic while that exists, and among comments while its message does.

        Only a reply lands among comments, and a bot cannot reply to what it saw long ago.
        """
        for board in tables(venue) if venue.kind in ("forum", "comments") else ():
            game_id = quoted(board)[0]
            home = self._threads.setdefault(game_id, board.thread)
            was_deleted = any(self._game_of.get(each) == game_id for each in venue.swept)
            can_stay = home in venue.threads if venue.kind == "forum" else not was_deleted
            if board.thread != home and can_stay:
                raise Broken(f"boards: in {venue}, a game went from {home} to {board.thread}")
