#!/usr/bin/env python3
"""Random steps a second of CPU time: the package `nebuta` beside OpenSpiel's chinese_checkers.

It needs `pip install "./python[openspiel]"`. The loops take turns, and each figure is the median of its rounds.
"""

import random
import statistics
import time
from collections.abc import Callable, Iterator

import numpy as np
import pyspiel

import nebuta

ROUNDS, SECONDS, GAMES = 41, 0.04, 128
BARE, LISTS, ARRAYS = "chinese_checkers", "chinese_checkers, with lists", "chinese_checkers, with arrays"

# Each yields how many steps it has just made.
Loop = Iterator[int]


def checkers(keep: Callable[[list[float]], object] | None) -> Loop:
    game = pyspiel.load_game("chinese_checkers")
    state = game.new_initial_state()
    while True:
        for _ in range(100):
            if state.is_terminal():
                state = game.new_initial_state()
            if keep:
                keep(state.observation_tensor())
                keep(state.legal_actions_mask())
            state.apply_action(random.choice(state.legal_actions()))
        yield 100


def single(variant: str) -> Loop:
    game = nebuta.Game(variant)
    while True:
        for _ in range(100):
            if game.is_over():
                game = nebuta.Game(variant)
            game.play(random.choice(game.legal_actions()))
        yield 100


def vector(variant: str) -> Loop:
    env = nebuta.VectorEnv(variant, GAMES)
    env.reset()
    while True:
        env.step(env.sample())
        yield GAMES


def rate(loop: Loop) -> float:
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        steps += next(loop)
    return steps / spent


def main() -> None:
    loops = {BARE: checkers(None), LISTS: checkers(len), ARRAYS: checkers(lambda values: np.array(values, np.float32))}
    rivals = {}
    for variant in "haneto3v3", "hexachess":
        loops[f"Game, {variant}"], rivals[f"Game, {variant}"] = single(variant), [BARE]
        loops[f"VectorEnv, {variant}"], rivals[f"VectorEnv, {variant}"] = vector(variant), [LISTS, ARRAYS]
    rounds = [{name: rate(loop) for name, loop in loops.items()} for _ in range(ROUNDS)]
    for name in loops:
        steps = statistics.median(rates[name] for rates in rounds)
        ratios = (
            f"{statistics.median(rates[name] / rates[rival] for rates in rounds):.2f} times {rival}"
            for rival in rivals.get(name, [])
        )
        print(f"{name:30} {steps:12,.0f}  {'; '.join(ratios)}".rstrip())


if __name__ == "__main__":
    main()
