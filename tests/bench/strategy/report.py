"""The lines that the benchmark prints."""

from rules import HARD, STANDARD

VARIANT_NAMES = {STANDARD: "standard", HARD: "hard"}
# By whether turns are equal.
RULE_NAMES = {False: "house rules", True: "equal turns"}


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def show(what: str, figure: str) -> None:
    print(f"  {what:<48} {figure}", flush=True)


def judge(what: str, figure: str, target: str, met: bool) -> bool:
    show(what, f"{figure:<40} {'met' if met else 'MISSED'}: {target}")
    return bool(met)
