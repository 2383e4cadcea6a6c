"""Questions to a session of the protocol."""

import json
from collections.abc import Callable
from typing import Any

from nebuta._error import Error
from nebuta._native import Session

Reply = dict[str, Any]


def ask(session: Session, command: str, on_reply: Callable[[Reply], object] = lambda _: None) -> Reply:
    """Gives each reply to `on_reply`, returns the last, and raises an `error`."""
    last: Reply = {}

    def take(as_json: str, _: str) -> None:
        nonlocal last
        last = json.loads(as_json)
        if last["type"] == "error":
            raise Error(last["code"], last["message"], last.get("cause"))
        on_reply(last)

    session.ask(command, take)
    return last
