"""A trader's policy as JSON: one digit for each state, and how it was trained."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from gamut.benchmarks.taikun.learner import STATES
from gamut.core.arrays import Ints
from gamut.core.errors import GamutError, require
from gamut.core.files import PathLike, output, path_text, require_known_version, unreadable

_FORMAT, _VERSION = "gamut-taikun-policy", 1


def save_policy(path: PathLike, policy: Ints, training: dict[str, Any]) -> None:
    content = {
        "format": _FORMAT,
        "version": _VERSION,
        "training": training,
        "actions": "".join(map(str, policy.tolist())),
    }
    with output(path) as file:
        file.write(json.dumps(content, indent=1).encode() + b"\n")


def load_policy(path: PathLike) -> tuple[Ints, dict[str, Any]]:
    foreign = f"{path} is not a Taikun policy, or is damaged. 'gamut taikun play --save FILE' writes one."
    try:
        content = json.loads(Path(path_text(path)).read_bytes())
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, RecursionError):
        raise GamutError(foreign) from None
    require(
        isinstance(content, dict) and content.get("format") == _FORMAT and type(content.get("version")) is int, foreign
    )
    require_known_version(content["version"], _VERSION, path)
    digits, training = content.get("actions"), content.get("training")
    whole = isinstance(digits, str) and len(digits) == STATES and re.fullmatch(r"(?:[0-9][01])+", digits)
    require(whole and isinstance(training, dict), foreign)
    return np.array([*map(int, digits)]), training
