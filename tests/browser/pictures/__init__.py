"""The pictures in docs/pictures/, taken from the demo: `python -m tests.browser.pictures`."""
