import pytest

from gamut.benchmarks.taikun.learner import train
from gamut.benchmarks.taikun.settings import GULLIBLE, Interpretation


@pytest.fixture(scope="session")
def trained_policy():
    """The policy of a full training against the gullible adversary."""
    policy, _ = train(Interpretation(), GULLIBLE, seed=0)
    return policy
