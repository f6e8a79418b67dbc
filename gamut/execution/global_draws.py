"""Functions such as `random.choice` and `numpy.random.rand`, which are methods of a global generator."""

import random

import numpy as np


def global_draw(value: object) -> tuple[str, str] | None:
    """Its module and name, if it is such a function.

    Examples
    --------
    >>> global_draw(random.choice), global_draw(random.Random(1).choice)
    (('random', 'choice'), None)
    """
    if callable(value) and isinstance(getattr(value, "__self__", None), (random.Random, np.random.RandomState)):
        name = getattr(value, "__name__", "")
        for module in (random, np.random):
            if getattr(module, name, None) is value:
                return module.__name__, name
    return None
