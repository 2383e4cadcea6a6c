"""The engine plays a game of Haneto against itself."""

from nebuta_client import Engine

with Engine() as engine:
    status = engine.new_game("haneto")
    while turn := engine.best_turn("nodes 2000"):
        print(f"player {status.player}: {turn}")
        status = engine.move(turn)
    print(f"result: {status.result} by {status.reason}")
