"""The solver's process. It answers one question at a time, and ends when its pipes close."""

import os
import pickle
import signal
import sys
import traceback

from bot.solver.process import Failure


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A stray print must not garble an answer.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        while True:
            job, arguments = pickle.load(sys.stdin.buffer)  # noqa: S301 - only the bot writes here
            pickle.dump(_answer_or_failure(job, arguments), answers)
            answers.flush()
    except (OSError, EOFError, pickle.UnpicklingError):
        os._exit(0)  # The bot has gone. A usual exit would complain of the unsent answer.


def _answer_or_failure(job: str, arguments: tuple[object, ...]) -> object:
    try:
        # Imported here, so that the bot is told why if NumPy or Pillow cannot be loaded.
        from bot.solver.jobs import JOBS

        return JOBS[job](*arguments)
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return Failure(cause, traceback.format_exc())


if __name__ == "__main__":
    main()
