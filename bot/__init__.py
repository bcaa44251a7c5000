"""Pizza Marathon on Telegram.

in    intake → dispatch → handlers → play: load, apply, commit → wake delivery → answer the tap
out   delivery: wait for budget → load → screens → Telegram → save what is now shown
"""
