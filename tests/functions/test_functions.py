import numpy as np
import pytest

from gamut import GamutError
from gamut.functions import FUNCTIONS
from gamut.functions.tables import tabulate
from tests.support import maker, scattered_seeds

POINTS = np.linspace(-2, 7, 200).tolist()


def build(name, flags="", seed=1, domain=(-2.0, 7.0)):
    declared, p = maker(FUNCTIONS, name, flags, seed, random_params=True).configure(domain)
    return declared.build(p)


@pytest.mark.parametrize("name", [*FUNCTIONS.members("IncreasingFunction"), "DecreasingWrapper"])
def test_monotone_functions_are_monotone(name):
    for seed in scattered_seeds(30):
        (values,) = np.array(tabulate([build(name, seed=seed)], POINTS))
        steps = -np.diff(values) if name == "DecreasingWrapper" else np.diff(values)
        assert steps.min() >= -1e-13 * np.abs(values).max()


@pytest.mark.parametrize("name", ["TableFunction", "IncreasingTableFunction", "ConcaveTableFunction"])
def test_tables_stay_in_range_and_have_their_steps(name):
    (values,) = tabulate([build(name, "-min 2 -max 5 -points 20")], POINTS)
    assert min(values) >= 2
    assert max(values) <= 5 + 1e-12
    assert len(set(values)) == 20


def test_concave_tables_are_concave_and_the_same_in_a_batch():
    sizes = [2, 3, 150, 9000]
    together = [build("ConcaveTableFunction", f"-points {size}") for size in sizes]
    alone = [build("ConcaveTableFunction", f"-points {size}") for size in sizes]
    assert tabulate(together, POINTS).tolist() == [[function(x) for x in POINTS] for function in alone]
    for function in together[1:]:
        assert np.diff([function.entry(index) for index in range(function.points)], 2).max() < 1e-9


def test_concave_tables_are_the_same_on_threads():
    functions = [build("ConcaveTableFunction", f"-points {10_000 - seed}", seed=seed) for seed in range(250)]
    alone = [tabulate([function], POINTS[::50]) for function in functions]
    np.testing.assert_array_equal(tabulate(functions, POINTS[::50]), np.concatenate(alone))


def test_given_coefficients_may_touch_zero_slope_but_not_cross_it():
    assert build("IncreasingPoly", "-coefs 0 12 -6 1", domain=(1.0, 4.0))(2.0) == 8
    with pytest.raises(GamutError, match="decrease"):
        build("IncreasingPoly", "-coefs 0 11.999 -6 1", domain=(1.0, 4.0))
