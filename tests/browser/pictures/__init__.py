"""Makes the pictures: scenes from the demo for the docs, and the art that the bot sends."""
