import os
import sys

from tests.bench.strategy import main

# As in the bot's worker: the arrays are too small for more threads to help.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.exit(0 if main() else 1)
