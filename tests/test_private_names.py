"""The private names of libraries that the code needs. If one goes, the cap on its version stays."""

import aiosqlite
from telegram.ext import Application


def test_aiosqlite_still_runs_a_function_on_its_thread():
    assert callable(aiosqlite.Connection._execute)
    assert isinstance(aiosqlite.Connection._conn, property)


def test_the_application_still_marks_chats_in_the_method_that_we_override():
    assert "_mark_for_persistence_update" in Application.process_update.__code__.co_names
