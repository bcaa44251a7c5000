"""The bot's words. English is in the code, and each other language is one `.po` file here."""

from bot.screens.texts.catalogue import FOLDER, LANGUAGES, SOURCE, Texts, closest, texts_for

__all__ = ["FOLDER", "LANGUAGES", "SOURCE", "Texts", "closest", "texts_for"]
