"""Whose question the solver takes next."""

from collections import deque

from bot.solver.process import Question

# The jobs, the most urgent first. While all are waiting, they split the solver's time like this.
SHARES = {"advise": 16, "choose": 4, "review": 1, "chart": 1}


class Schedule:
    """A queue for each job. The next is the one that has had the least time for its share.

    So a hint seldom waits for more than the question in hand, and yet no queue stands still.
    This is known as start-time fair queueing.
    """

    def __init__(self) -> None:
        self._queues: dict[str, deque[Question]] = {job: deque() for job in SHARES}
        # The seconds that each job has had, divided by its share.
        self._used = dict.fromkeys(SHARES, 0.0)

    def add(self, question: Question) -> None:
        self._queues[question.job].append(question)

    def take(self) -> Question:
        job = min((job for job in SHARES if self._queues[job]), key=self._used.__getitem__)
        # A job with nothing to do saves up no time, or it could later shut out the others.
        self._used = {each: max(used, self._used[job]) for each, used in self._used.items()}
        return self._queues[job].popleft()

    def charge(self, question: Question, seconds: float) -> None:
        self._used[question.job] += seconds / SHARES[question.job]
