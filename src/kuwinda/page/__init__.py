"""The web page: its files, and the handlers of its requests. Nothing here knows the server."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
