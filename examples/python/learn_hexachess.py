"""Learns Hexachess from self-play with REINFORCE, until it beats a random mover. It needs the package `nebuta`.

The policy is a table with a score for each pair of what stands on an action's two cells. It is told no rule.
"""

import numpy as np
from numpy.typing import NDArray

import nebuta

GAMES, STEPS, RATE, GOAL = 128, 200, 0.002, 0.95
KINDS = 7  # Nothing; the mover's pawn, knight and rook; the rival's.

rng = np.random.default_rng(0)
scores = np.zeros(KINDS * KINDS)
training = nebuta.VectorEnv("hexachess", GAMES)
cells = len(training.encoding.cells)


def choose(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """An action for each game, and the gradient of its log probability."""
    board = observations[0, training.encoding.planes.index("board")] == 1
    contents = np.arange(1, KINDS) @ observations[:, : KINDS - 1, board]
    games, actions = np.divmod(np.flatnonzero(masks), masks.shape[1])
    origins, targets = np.divmod(actions % cells**2, cells)
    pairs = contents[games, origins] * KINDS + contents[games, targets]
    odds = np.exp(scores[pairs])
    chances = odds / np.bincount(games, odds)[games]
    # Each game's chances add up to 1, so game i has the stretch from i to i + 1.
    picks = np.searchsorted(np.cumsum(chances), np.arange(GAMES) + rng.uniform(1e-6, 1 - 1e-6, GAMES))
    gradients = np.zeros((GAMES, scores.size))
    np.subtract.at(gradients, (games, pairs), chances)
    gradients[np.arange(GAMES), pairs[picks]] += 1
    return actions[picks], gradients


def share_of_wins(seed: int) -> float:
    """Against a random mover, with each seat in half of the games."""
    env, seats = nebuta.VectorEnv("hexachess", GAMES, seed), np.arange(GAMES) % 2
    observations, masks = env.reset()
    won, finished = np.zeros(GAMES, bool), np.zeros(GAMES, bool)
    while not finished.all():
        actions = np.where(env.players - 1 == seats, choose(observations, masks)[0], env.sample())
        observations, masks, rewards, done = env.step(actions)
        won |= ~finished & (rewards[np.arange(GAMES), seats] > 0)
        finished |= done
    return float(won.mean())


observations, masks = training.reset()
traces = np.zeros((GAMES, 2, scores.size))
for lesson in range(100):
    wins = share_of_wins(lesson)
    print(f"after {lesson * STEPS * GAMES:,} steps it wins {wins:.0%} of {GAMES} games against a random mover")
    if wins >= GOAL:
        break
    for _ in range(STEPS):
        actions, gradients = choose(observations, masks)
        traces[np.arange(GAMES), training.players - 1] += gradients
        observations, masks, rewards, done = training.step(actions)
        scores += RATE * np.einsum("gp,gps->s", rewards, traces)
        traces[done] = 0
else:
    raise SystemExit("it did not learn")
