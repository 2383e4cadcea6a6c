"""The names under which stored pickles know the package's modules, classes and attributes."""

import sys
from types import ModuleType
from typing import Any

from nebuta import _env_config, _results

_setting = ModuleType("nebuta._setting")
vars(_setting)["Setting"] = _env_config.EnvConfig
sys.modules.update({"nebuta._findings": _results, "nebuta._setting": _setting})

_ATTRIBUTES = {"_dice": "_rng", "_setting": "_config"}


def renamed(state: dict[str, Any]) -> dict[str, Any]:
    """An environment's attributes under their present names."""
    return {_ATTRIBUTES.get(name, name): value for name, value in state.items()}
