"""Finding a language, and putting values into its messages."""

import gettext
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markupsafe import Markup, escape

SOURCE = "en"
FOLDER = Path(__file__).parent
LANGUAGES = (SOURCE, *sorted(path.stem for path in FOLDER.glob("*.po")))


@dataclass(frozen=True, slots=True)
class Texts:
    """One language. `html` is for a message's body; `text` is for labels and toasts.

    The `n` forms choose by a number, which they offer as `{n}`. In `html` every value that is not
    already `Markup` is escaped, so a name can only ever be text.
    """

    language: str
    _forms: Mapping[str, Sequence[str]]
    _plural: Callable[[int], int]

    def text(self, message: str, /, **values: object) -> str:
        return self._one(message).format(**values)

    def html(self, message: str, /, **values: object) -> Markup:
        return _filled(self._one(message), values)

    def ntext(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._counted(one, many, n).format(n=n, **values)

    def nhtml(self, one: str, many: str, n: int, /, **values: object) -> Markup:
        return _filled(self._counted(one, many, n), {"n": n, **values})

    @property
    def own_name(self) -> str:
        # Translators: your language's name for itself, not its word for English.
        return self.text("English")

    def _one(self, message: str) -> str:
        return self._forms.get(message, (message,))[0]

    def _counted(self, one: str, many: str, n: int) -> str:
        forms = self._forms.get(one)
        return forms[self._plural(n)] if forms else (one, many)[n != 1]


def closest(code: str | None) -> str | None:
    """Our language for one of Telegram's codes, such as `ru` or `pt-br`, if we have one."""
    exact = (code or "").lower()
    akin = (each for each in LANGUAGES if each.split("-")[0] == exact.split("-")[0])
    return exact if exact in LANGUAGES else next(akin, None)


def texts_for(code: str | None) -> Texts:
    return _read(closest(code) or SOURCE)


@cache
def _read(language: str) -> Texts:
    if language == SOURCE:
        return Texts(SOURCE, {}, lambda n: n != 1)
    from babel.messages.pofile import read_po

    with (FOLDER / f"{language}.po").open(encoding="utf-8-sig") as file:
        catalogue = read_po(file, abort_invalid=True)
    forms = {}
    for message in catalogue:
        key = message.id if isinstance(message.id, str) else message.id[0]
        strings = (message.string,) if isinstance(message.string, str) else message.string
        if key and strings and all(strings):
            forms[key] = strings
    return Texts(language, forms, gettext.c2py(catalogue.plural_expr))


def _filled(template: str, values: Mapping[str, object]) -> Markup:
    """As `Markup.format`, whose formatter is written in Python and is several times as slow."""
    escaped = {name: escape(value) for name, value in values.items()}
    return Markup(template.format_map(escaped))  # noqa: S704 - the template is our own words
