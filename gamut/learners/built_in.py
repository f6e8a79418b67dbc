"""A built-in learner in its place: its options, its state and its compiled rule."""

from collections.abc import Mapping

import numpy as np

from gamut.core.arrays import Floats
from gamut.core.limits import DEFAULT_SIZE_LIMIT
from gamut.execution.compiling import compiler, shared
from gamut.execution.entrants import Entrant
from gamut.learners.entrant import first_policy
from gamut.learners.errors import Unsupported
from gamut.learners.kernel import Update, update_signature
from gamut.learners.rules import LEARNERS, START, Learner
from gamut.learners.seating import BANDIT_HIDES, Place, Seated
from gamut.learners.state import LANES, POLICY

_UPDATES: dict[object, Update] = {}
"""Each rule that has been compiled."""


class SeatedLearner(Seated):
    sees_scaled = True

    def __init__(self, agent: Entrant, place: Place) -> None:
        name = str(agent.built_in)
        learner = LEARNERS[name]
        if learner.check:
            learner.check(name, dict(agent.options), min(place.stage.actions))
        options = _numeric_options(agent, learner, place)
        variant = learner.variant(options, place) if learner.variant else None
        self._learner = variant or learner
        self._place = place
        self._first_policy = first_policy(agent, place.actions)
        _require_what_it_observes(self._learner, place)

        self.memory_slots = self._learner.memory_slots(place.actions, place.other_actions)
        if self.memory_slots * place.players > DEFAULT_SIZE_LIMIT:
            raise Unsupported(f"would keep {self.memory_slots:,} numbers, which is too many for each player.")
        self.update = compiled_update(self._learner)
        self.options = [options[option] for option in self._learner.option_names]
        self.epsilon = options.get("epsilon", 0.0)
        self.beta = options.get("beta", 0.0)
        self.reacts = self._learner.reacts

    def begin(self, state: Floats) -> None:
        state[POLICY : POLICY + self._place.actions] = np.array(self._first_policy)[:, None]
        if self._learner.begin:
            self._learner.begin(state, self._place, self._learner.options_type(*self.options))


def _numeric_options(agent: Entrant, learner: Learner, place: Place) -> Mapping[str, float]:
    """The agent's options but for `start`. One that has no value gets the value that is tuned to the match."""
    tuned = learner.tuned(place.actions, place.rounds) if learner.tuned else {}
    return {name: float(tuned[name] if value is None else value) for name, value in agent.options if name != START.name}


def _require_what_it_observes(learner: Learner, place: Place) -> None:
    if learner.observes == "others' actions" and place.reason_to_hide:
        raise Unsupported(f"needs the others' actions, {place.reason_to_hide}.")
    if learner.observes == "all own payoffs" and place.conditions.feedback == "bandit":
        raise Unsupported(f"needs what each action would have earned, {BANDIT_HIDES}.")


def compiled_update(learner: Learner) -> Update:
    """The learner's rule, compiled for all lanes."""
    if learner.rule not in _UPDATES:
        _UPDATES[learner.rule] = _compile(learner)
    return _UPDATES[learner.rule]


def _compile(learner: Learner) -> Update:
    signature = update_signature()
    rule = learner.rule
    options_type = learner.options_type
    option_count = len(learner.option_names)
    usual_others = learner.vectorised_other_actions
    ignores_others = learner.observes != "others' actions"

    def update(state: Floats, actions: int, other_actions: int, t: int, rounds: int, padded: Floats) -> None:
        options = options_type(*_as_tuple(padded)[:option_count])
        lanes = state.shape[1]
        if lanes == LANES and actions == 2 and (other_actions == usual_others or ignores_others):
            # With constants for the sizes, the compiler unrolls the rule's loops and vectorises this one.
            for lane in range(LANES):
                rule(state, lane, 2, usual_others, t, rounds, options)
        else:
            for lane in range(lanes):
                rule(state, lane, actions, other_actions, t, rounds, options)

    return compiler(signature, _nrt=False)(update)


@shared
def _as_tuple(padded: Floats) -> tuple[float, ...]:
    """Compiled code has no `tuple` for an array, and Numba's `to_fixed_tuple` would keep a rule from being cached."""
    return padded[0], padded[1], padded[2], padded[3], padded[4], padded[5], padded[6], padded[7], padded[8], padded[9]


def idle_update() -> Update:
    """The rule of an agent that learns in Python."""
    return compiled_update(LEARNERS["random"])
