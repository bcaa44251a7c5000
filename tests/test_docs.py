"""What is offered is documented, and what is documented is there."""

import argparse
import json
import re
import shlex
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import rules
from bot import cli
from bot.handlers.routes import COMMANDS
from bot.network.server import routes
from bot.settings.values import NAMES

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def section(title):
    return read("docs/interface.md").split(f"\n## {title}\n")[1].split("\n## ")[0]


def code_in(text):
    return set(re.findall(r"`([^`\n]+)`", text))


def table_in(text):
    """Each row's first cell, with the code in its second."""
    rows = [line.split(" |") for line in text.splitlines() if line.startswith("|")][2:]
    return {cells[0].strip("|` "): code_in(cells[1]) for cells in rows}


def test_the_rules_package_offers_exactly_what_is_listed():
    listed = table_in(section("The `rules` package"))
    assert set(listed) == set(rules.__all__)
    for name, members in listed.items():
        offered = getattr(rules, name)
        own = {*vars(offered), *getattr(offered, "__members__", ())} if members else set()
        assert {each for each in own if not each.startswith("_")} == members, name


def test_the_command_line_takes_exactly_what_is_listed():
    def arguments(parser):
        plain = [a for a in parser._actions if not isinstance(a, argparse._SubParsersAction)]
        return {(a.option_strings or [a.metavar])[-1] for a in plain}

    parser = cli.parser()
    (commands,) = [a for a in parser._actions if isinstance(a, argparse._SubParsersAction)]
    taken = {name: arguments(each) - {"--help"} for name, each in commands.choices.items()}
    assert table_in(section("Commands")) == {"itself": arguments(parser), **taken}


def test_settings_and_routes_are_exactly_those_listed():
    served = routes(SimpleNamespace(report=None), SimpleNamespace(receive=None))
    offered = {*NAMES, *(f"{route.method} {route.path}" for route in served)}
    assert code_in(section("Settings and routes")) == offered
    for name in NAMES:
        assert f"| `{name}` |" in read("docs/reference.md")
        assert f"{name}=" in read(".env.example")


def test_the_manuals_commands_are_typed_as_some_way_of_installing_needs():
    ways = (".venv/bin/", "uv run ", "sudo ", "exec -T bot ", "; ")  # the last is root's, by ssh
    names = "|".join(command.__name__.rpartition(".")[2] for command in cli.COMMANDS)
    pages = ["README.md", "README.ru.md", "docs/operating.md", "docs/reference.md"]
    text = "".join(map(read, pages))
    typed = re.findall(rf"([^`\n]*)pizza-marathon ((?:{names})\b[^`<>;\n]*)", text)
    assert typed
    for before, arguments in typed:
        assert before.endswith(ways), arguments
        cli.parser().parse_args(shlex.split(arguments))


def test_the_lines_that_the_manual_quotes_are_the_bots():
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("bot/**/*.py"))
    source += read("storage/database.py")
    tables = (
        read("docs/operating.md").split("\n## Trouble\n")[1]
        + read("docs/reference.md").split("\n## The log\n")[1]
    )
    quoted = re.findall(r"(?m)^\| `(?:\.env\.txt)?([^/`]+)`", tables)
    assert quoted
    assert [line for line in quoted if line not in re.sub(r'"\s+f?"', "", source)] == []


def test_a_record_has_exactly_the_keys_listed():
    def keys(value):
        if isinstance(value, dict):
            return set(value).union(*map(keys, value.values()))
        return set().union(*map(keys, value)) if isinstance(value, list) else set()

    record = rules.Record.from_json(json.loads(read("tests/releases/1/record.json")))
    written = [record.to_json(), replace(record, equal_turns=True).to_json()]
    rows = "\n".join(line for line in section("The record").splitlines() if line.startswith("|"))
    assert keys(written) == code_in(rows)


def test_every_chat_command_is_in_the_players_guide():
    listed = {each for each in code_in(read("docs/playing.md")) if each.startswith("/")}
    assert listed == {f"/{name}" for name in COMMANDS}


def test_the_example_in_the_rules_plays_a_turn():
    (example,) = re.findall(r"```python\n(.*?)```", read("docs/rules.md"), re.DOTALL)
    names = {}
    exec(example, names)  # noqa: S102
    assert names["game"].turns == 1
    assert len(example.splitlines()) <= 10


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles}


def test_the_handler_and_the_scene_in_the_architecture_are_the_real_ones():
    handler, scene = re.findall(r"```python\n(.*?)```", read("docs/architecture.md"), re.DOTALL)
    assert handler in read("bot/handlers/game.py")
    assert scene in read("tests/scenes/test_commands.py")
