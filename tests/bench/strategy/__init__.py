"""The solver's figures, error, speed and strength: `python -m tests.bench.strategy`."""


def main() -> bool:
    """Print every figure. True if every target is met."""
    from tests.bench.strategy import accuracy, budget, figures, seats, tournament

    parts = (figures, accuracy, budget, tournament, seats)
    verdicts = [verdict for part in parts for verdict in part.run()]
    print(f"\n{sum(verdicts)} of {len(verdicts)} targets met")
    return all(verdicts)
