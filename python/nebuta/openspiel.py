"""Importing this registers the game `nebuta` with OpenSpiel, as in `pyspiel.load_game("nebuta(variant=haneto3)")`.

Its parameters are `variant`, `variants` for a file of your own, and `fen` for the start. OpenSpiel counts players
from 0.
"""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

import nebuta
from nebuta._bot import finish_turn
from nebuta._env_config import EnvConfig

__all__ = ["Bot", "Game", "State"]

_DEFAULTS = {"variant": "haneto", "variants": "", "fen": ""}
# OpenSpiel writes parameters as name(key=value,…), so there a FEN's commas would end its value.
_FEN_COMMA = ";"
# It would also misread other signs, and take some values for numbers or flags. Those are percent-encoded, after this.
_QUOTED = "quoted:"
_PLAIN = re.compile(r"(?![\d.+-]+$|(true|false)$|quoted:)[\w ./\\:;@+-]*", re.IGNORECASE)
# A jump, and the relocations of five pieces.
_MAX_HANETO_TURN_LENGTH = 6


def _quoted(value: str) -> str:
    return value if _PLAIN.fullmatch(value) else _QUOTED + quote(value)


def _unquoted(value: str) -> str:
    return unquote(value.removeprefix(_QUOTED)) if value.startswith(_QUOTED) else value


def _most_actions(start: nebuta.Game) -> int:
    """Each drop or capture, of which every piece allows one, begins the count of quiet turns again."""
    board = start.board()
    if board["game"] == "haneto":
        actions = board["quiet_limit"] * (len(board["teams"]) + 1) * _MAX_HANETO_TURN_LENGTH
    else:
        actions = board["quiet_limit"] * sum(len(team["pieces"]) for team in board["teams"])
    return min(int(actions) or start._MAX_ACTIONS, start._MAX_ACTIONS)


def _game_type(utility: pyspiel.GameType.Utility) -> pyspiel.GameType:
    return pyspiel.GameType(
        short_name="nebuta",
        long_name="Haneto and Hexachess",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
        information=pyspiel.GameType.Information.PERFECT_INFORMATION,
        utility=utility,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=6,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


class Game(pyspiel.Game):
    """One variant, with its `encoding`."""

    def __init__(self, params: dict[str, str] | None = None) -> None:
        params = {key: _unquoted(value) for key, value in {**_DEFAULTS, **(params or {})}.items()}
        fen = params["fen"].replace(_FEN_COMMA, ",")
        params["fen"] = fen.replace(",", _FEN_COMMA)
        config = EnvConfig(params["variant"], params["variants"] or None, fen or None, None)
        self.encoding, self._start = config.encoding, config.starts[0]
        sides = self.encoding.sides
        is_zero_sum = len(sides) % max(sides) == 0
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoding.actions),
            max_chance_outcomes=0,
            num_players=len(sides),
            min_utility=min(self.encoding.rewards(1)),
            max_utility=1.0,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=_most_actions(self._start),
        )
        utility = pyspiel.GameType.Utility
        params = {key: _quoted(value) for key, value in params.items()}
        super().__init__(_game_type(utility.ZERO_SUM if is_zero_sum else utility.GENERAL_SUM), info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)

    def new_initial_state(self, fen: str | None = None) -> State:
        """The start of a game; or one that begins at `fen`, which is what `str` makes of a state."""
        return State(self, fen)

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> Any:
        """The planes, or for perfect recall the history."""
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self.encoding)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)


class State(pyspiel.State):
    """A game in play, which `game` has as a `nebuta.Game`."""

    def __init__(self, game: Game, fen: str | None = None) -> None:
        super().__init__(game)
        self.game = game._start.copy() if fen is None else nebuta.Game._of(game._start._variant, fen)

    def current_player(self) -> int:
        """The player to move, from 0."""
        return int(pyspiel.PlayerId.TERMINAL) if self.is_terminal() else self.game.player - 1

    def is_terminal(self) -> bool:
        """Whether the game is over, or has as many actions as one can."""
        return self.game._has_ended()

    def returns(self) -> list[float]:
        """Each player's reward so far."""
        return self._encoding.rewards(self.game.winner)

    @property
    def _encoding(self) -> nebuta.Encoding:
        encoding: nebuta.Encoding = self.get_game().encoding
        return encoding

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(self._encoding.number, self.game.legal_actions()))

    def _apply_action(self, action: int) -> None:
        self.game.play(self._encoding.action(action))

    def _action_to_string(self, player: int, action: int) -> str:
        return self._encoding.action(action)

    def __str__(self) -> str:
        return self.game.fen


class _Observer:
    def __init__(self, encoding: nebuta.Encoding) -> None:
        self._encoding = encoding
        self.tensor = np.zeros(encoding.high.size, np.float32)
        self.dict = {"observation": self.tensor.reshape(encoding.shape)}

    def set_from(self, state: State, player: int) -> None:
        self.dict["observation"][:] = self._encoding.observe(state.game, player + 1)

    def string_from(self, state: State, player: int) -> str:
        return state.game.fen


class Bot(pyspiel.Bot):
    """An OpenSpiel bot that plays the turns of a function such as `nebuta.Engine().bot(nodes=1000)`."""

    def __init__(self, choose: nebuta.Bot) -> None:
        super().__init__()
        self._choose = choose
        # The rest of the chosen turn, by the FEN in which each action is due.
        self._plan: dict[str, str] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._choose,)

    def restart_at(self, state: State) -> None:
        """Forgets the turn that it was playing."""
        self._plan.clear()

    def step(self, state: State) -> int:
        """The number of the next action."""
        if state.game.fen not in self._plan:
            game = state.game.copy()
            for action in finish_turn(self._choose, game.copy()):
                self._plan[game.fen] = action
                game.play(action)
        return state._encoding.number(self._plan.pop(state.game.fen))


pyspiel.register_game(_game_type(pyspiel.GameType.Utility.ZERO_SUM), Game)
