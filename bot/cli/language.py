"""The language in which to speak to the person at the terminal."""

import locale
import os
import re
import sys
from collections.abc import Mapping

from bot.screens.texts import SOURCE, Texts, closest, texts_for


def terminal_texts() -> Texts:
    """The system's language, or English for a file, a pipe or a terminal that lacks its letters."""
    t = texts_for(system_language(os.environ) if sys.stdout.isatty() else SOURCE)
    try:
        t.own_name.encode(sys.stdout.encoding)
    except UnicodeError:
        return texts_for(SOURCE)
    return t


def system_language(environment: Mapping[str, str]) -> str:
    """The first of our languages that the system asks for, by the same variables as gettext.

    Terminals on macOS set LANG. Windows sets no variable, so it is asked for its display language.
    """
    locales = [environment.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        from ctypes import windll

        locales.append(locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage()))
    wanted = [*environment.get("LANGUAGE", "").split(":"), next(filter(None, locales), "")]
    # A locale's name looks like pt_BR.UTF-8 or uz_UZ@latin, and our codes like pt-br.
    ours = (closest(re.sub(r"[.@].*", "", name).replace("_", "-")) for name in wanted)
    return next(filter(None, ours), SOURCE)
