"""A whole game: whose turn it is, who is present, and where the tokens are."""

from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.move import Fault, IllegalMove, Move
from rules.turn import STANDARD, VARIANTS, Turn, fullest_stop

MIN_PLAYERS, MAX_PLAYERS = 2, 8
MIN_TOKENS, MAX_TOKENS = 5, 50
TOKENS_PER_PLAYER = 10


def default_tokens(players: int) -> int:
    return min(MAX_TOKENS, TOKENS_PER_PLAYER * max(players, MIN_PLAYERS))


@dataclass(frozen=True, slots=True)
class Game:
    """Players are numbered from 0 in turn order. Chance is an input: see `roll`."""

    scores: tuple[int, ...]
    tokens_left: int
    turn: Turn
    # The seat whose turn it is. Between turns it is where the search for a present player
    # begins, and may be one past the last seat, so that a late joiner is not passed over.
    due: int = 0
    away: frozenset[int] = frozenset()
    rolls: int = 0
    turns: int = 0
    # With equal turns the pool caps nobody, and the round in which it runs out is finished.
    equal_turns: bool = False
    # The seat that begins each round. Only equal turns have rounds, so otherwise it is 0.
    starter: int = 0

    @classmethod
    def new(
        cls,
        players: int,
        *,
        tokens: int | None = None,
        max_salt: int = STANDARD,
        first: int = 0,
        equal_turns: bool = False,
    ) -> "Game":
        tokens = default_tokens(players) if tokens is None else tokens
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise ValueError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
        if not MIN_TOKENS <= tokens <= MAX_TOKENS:
            raise ValueError(f"a game has {MIN_TOKENS} to {MAX_TOKENS} tokens, not {tokens}")
        if max_salt not in VARIANTS:
            raise ValueError(f"max_salt is 3 (standard) or 1 (hard), not {max_salt}")
        if not 0 <= first < players:
            raise ValueError(f"there is no player {first} to start")
        game = cls((0,) * players, tokens, Turn(max_salt), first)
        return replace(game, equal_turns=True, starter=first) if equal_turns else game

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.scores)) if seat not in self.away)

    @property
    def mover(self) -> int:
        """The player whose turn it is."""
        if not self.away and self.due < len(self.scores):
            return self.due
        present = self.present or (0,)
        return next((seat for seat in present if seat >= self.due), present[0])

    @property
    def still_due(self) -> tuple[int, ...]:
        """With equal turns, the present players who follow the mover in this round, in order."""
        if not self.equal_turns or self.is_over:
            return ()
        return self._rest_of_round(self.mover + 1)

    @property
    def is_last_round(self) -> bool:
        """Whether the pool is empty, and equal turns still owe a present player their turn."""
        return self.equal_turns and not self.tokens_left and bool(self._rest_of_round(self.due))

    @property
    def is_over(self) -> bool:
        return self.tokens_left == 0 and not self.is_last_round

    @property
    def winners(self) -> tuple[int, ...]:
        """Nobody until the game is over; then one player, or several in a tie."""
        best = max(self.scores)
        return tuple(s for s, score in enumerate(self.scores) if self.is_over and score == best)

    def roll(self, dice: Dice) -> "Game":
        """Roll the mover's `turn.hand` dice, which come up as `dice`. A bust ends the turn."""
        self._require_play()
        game = replace(self, turn=self.turn.roll(dice), due=self.mover, rolls=self.rolls + 1)
        return game._end_turn(0) if game.turn.is_bust else game

    def play(self, move: Move) -> "Game":
        """Make the mover's move. A stop or the fifth pizza ends the turn."""
        self._require_play()
        turn = self.turn.play(move)
        return self._end_turn(len(turn.baked)) if turn.is_over else replace(self, turn=turn)

    def skip(self) -> "Game":
        """End a begun turn: as a stop if a roll on the table allows one, or with nothing."""
        self._require_unfinished()
        if not self._turn_has_begun:
            raise IllegalMove(Fault.ROLL_FIRST)
        stop = fullest_stop(self.turn) if self.turn.rolled else None
        return self._end_turn(len(self.turn.play(stop).baked) if stop else 0)

    def join(self) -> "Game":
        """Give a late player the last seat."""
        self._require_unfinished()
        if len(self.scores) == MAX_PLAYERS:
            raise IllegalMove(Fault.TABLE_FULL)
        return replace(self, scores=(*self.scores, 0))

    def leave(self, seat: int) -> "Game":
        """Pass over this player from now on. A turn that they have begun is skipped.

        In the last round, the game ends if nobody else who is present is still due.
        """
        self._require_seat(seat)
        begun = seat == self.mover and self._turn_has_begun
        return replace(self.skip() if begun else self, away=self.away | {seat})

    def come_back(self, seat: int) -> "Game":
        self._require_seat(seat)
        return replace(self, away=self.away - {seat})

    @property
    def _turn_has_begun(self) -> bool:
        return self.turn != Turn(self.turn.max_salt)

    def _rest_of_round(self, first: int) -> tuple[int, ...]:
        """The present players from seat `first` on, until the turn would reach the starter."""
        if first <= self.starter:
            seats = [*range(first, self.starter)]
        else:
            seats = [*range(first, len(self.scores)), *range(self.starter)]
        return tuple(seat for seat in seats if seat not in self.away)

    def _end_turn(self, pizzas: int) -> "Game":
        mover = self.mover
        tokens = pizzas if self.equal_turns else min(pizzas, self.tokens_left)
        return replace(
            self,
            scores=tuple(n + tokens * (seat == mover) for seat, n in enumerate(self.scores)),
            tokens_left=max(0, self.tokens_left - tokens),
            turn=Turn(self.turn.max_salt),
            due=mover + 1,
            turns=self.turns + 1,
        )

    def _require_unfinished(self) -> None:
        if self.is_over:
            raise IllegalMove(Fault.GAME_OVER)

    def _require_play(self) -> None:
        """A game that was made with one seat, as the order of the day is, waits for no other."""
        self._require_unfinished()
        if len(self.scores) - len(self.away) < min(MIN_PLAYERS, len(self.scores)):
            raise IllegalMove(Fault.WAITING)

    def _require_seat(self, seat: int) -> None:
        self._require_unfinished()
        if not 0 <= seat < len(self.scores):
            raise ValueError(f"there is no player {seat}")
