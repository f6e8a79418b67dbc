"""A trader's policy as JSON: the digit of an action for each of its views, and how it was trained."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from gamut.benchmarks.taikun.learner import VIEW_COUNT
from gamut.core.arrays import Ints
from gamut.core.errors import GamutError
from gamut.core.files import PathLike, output, path_text, require_known_version, unreadable

_FORMAT = "gamut-taikun-policy"
_VERSION = 1
_MOVES_AND_ANSWERS = r"(?:[0-9][01])+"
"""The views alternate between one in which the trader moves and one in which it answers."""


def save_policy(path: PathLike, policy: Ints, training: Mapping[str, object]) -> None:
    content = {
        "format": _FORMAT,
        "version": _VERSION,
        "training": dict(training),
        "actions": "".join(str(action) for action in policy.tolist()),
    }
    with output(path) as file:
        file.write(json.dumps(content, indent=1).encode() + b"\n")


def _not_a_policy(path: PathLike) -> GamutError:
    return GamutError(f"{path} is not a Taikun policy, or is damaged. 'gamut taikun play --save FILE' writes one.")


def load_policy(path: PathLike) -> tuple[Ints, dict[str, object]]:
    """The policy in the file, and the settings with which it was trained."""
    try:
        content = json.loads(Path(path_text(path)).read_bytes())
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, RecursionError):
        raise _not_a_policy(path) from None

    if not isinstance(content, dict) or content.get("format") != _FORMAT or type(content.get("version")) is not int:
        raise _not_a_policy(path)
    require_known_version(content["version"], _VERSION, path)

    digits = content.get("actions")
    training = content.get("training")
    if not isinstance(digits, str) or not isinstance(training, dict):
        raise _not_a_policy(path)
    if len(digits) != VIEW_COUNT or not re.fullmatch(_MOVES_AND_ANSWERS, digits):
        raise _not_a_policy(path)
    return np.array([int(digit) for digit in digits]), training
