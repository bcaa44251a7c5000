"""`make texts`: bring every .po file up to date with the code, and list what each one lacks."""

import ast
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

import bot
from bot.screens.texts import FOLDER, LANGUAGES, SOURCE

TRANSLATED = [language for language in LANGUAGES if language != SOURCE]
FORMS = {"text": 1, "html": 1, "ntext": 2, "nhtml": 2}
NOTE = "# Translators: "


@cache
def in_the_code():
    """Babel's own extractor would take any variable named `text` for a call."""
    found = Catalog()
    for path in sorted(Path(bot.__file__).parent.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            forms = call.args[: FORMS.get(getattr(call.func, "attr", ""), 0)]
            if forms and all(isinstance(each, ast.Constant) for each in forms):
                words = tuple(each.value for each in forms)
                _, _, note = source.splitlines()[call.lineno - 2].partition(NOTE)
                found.add(words if len(words) > 1 else words[0], auto_comments=[note][: bool(note)])
    return found


def catalogue(language):
    with (FOLDER / f"{language}.po").open(encoding="utf-8-sig") as file:
        return read_po(file)


def missing(known):
    def strings(message):
        return message.string if message.pluralizable else [message.string]

    return [message.id for message in known if message.id and not all(strings(message))]


def main():
    template = in_the_code()
    for language in TRANSLATED:
        path, known = FOLDER / f"{language}.po", catalogue(language)
        known.update(template, no_fuzzy_matching=True)
        for message in known:
            message.flags.clear()
        # The file's own header stays, since Babel's would bring dates and blanks to fill in.
        header = path.read_text(encoding="utf-8-sig").partition("\n\n")[0]
        with path.open("wb") as file:
            file.write(f"{header}\n\n".encode())
            write_po(file, known, width=0, omit_header=True, ignore_obsolete=True)
        lacking = missing(known)
        print(f"{path.name}: {len(lacking)} missing", *map(repr, lacking), sep="\n    ")


if __name__ == "__main__":
    main()
