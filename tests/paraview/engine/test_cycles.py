"""Limit cycles: where they are, what they attract, and what is not one."""
import numpy as np
import pytest
import theory
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple as pv
from scipy.integrate import solve_ivp

from support import (GREY, RULES, STABLE, UNSTABLE, cell_array, field_array, is_empty, lines,
                     messages, output, point_array, points, warning)
from theory import turning_rule

BCM = dict(Rule="BCM", Correlation=-0.4, ThresholdTau=0.7)
LORENZ = "if(i==1, 10*(w2 - w1), if(i==2, w1*(28 - w3) - w2, w1*w2 - 8/3*w3))"


def field(**model):
    return pv.HebbianFlowField(**{"Rule": "Custom", "Resolution": 2, **model})


def cycles_of(**model):
    return output(pv.HebbianLandmarks(Input=field(**model), Resolution=3, VolumeResolution=3), 4)


def period_of(rate, start, level):
    """The time between the last two upward passes of the first coordinate through a level."""
    def passes(_, x):
        return x[0] - level

    passes.direction = 1
    times = solve_ivp(lambda _, x: rate(x), (0, 300), start, "LSODA", events=passes, rtol=1e-11,
                      atol=1e-12).t_events[0]
    return times[-1] - times[-2]


@pytest.mark.parametrize("a, tau", [(1e-3, 1), (0.25, 1), (1, 3), (2, 0.01)])
def test_the_hopf_normal_forms_cycle(a, tau):
    cycles = cycles_of(Equation=turning_rule("A - r2"), A=a, Tau=tau)
    (loop,) = lines(cycles)
    assert_array_equal(loop[0], loop[-1])
    assert_allclose(np.linalg.norm(loop, axis=1), np.sqrt(a), rtol=1e-6)
    assert_allclose(cell_array(cycles, "Period"), 2 * np.pi * tau, rtol=1e-8)
    assert_allclose(cell_array(cycles, "Multiplier"), np.exp(-4 * np.pi * a), rtol=1e-4)
    assert list(cell_array(cycles, "Stability")) == [STABLE]
    assert list(cell_array(cycles, "HebbianOutcome")) == [GREY]


def test_bcms_two_cycles_are_mirror_images_with_basins_of_their_own():
    cycles = cycles_of(**BCM, CyclesAreOutcomes=1)
    first, second = lines(cycles)
    assert_allclose(cell_array(cycles, "Period"), [5.366111] * 2, atol=1e-6)
    assert_allclose(np.ptp(first, axis=0)[:2], np.ptp(second, axis=0)[1::-1], rtol=1e-6)
    assert list(cell_array(cycles, "HebbianOutcome")) == [5, 6]
    window = field_array(cycles, "HebbianWindow")
    assert window[0] < points(cycles)[:, :2].min() and points(cycles).max() < window[1]

    def outcomes(**more):
        model = field(**BCM, AutomaticWindow=0, Window=[0.1, 1.5] * 3, **more)
        return point_array(output(pv.HebbianBasins(Input=model, Resolution=8)), "HebbianOutcome")

    grid = outcomes(CyclesAreOutcomes=1).reshape(8, 8)
    assert set(grid[np.tril_indices(8, -1)]) == {5} and set(grid[np.triu_indices(8, 1)]) == {6}
    assert not outcomes().reshape(8, 8)[np.tril_indices(8, -1)].any()


def test_an_unstable_cycle_parts_a_stable_point_from_a_stable_cycle():
    model = dict(Equation=turning_rule("-(r2 - 0.25)*(r2 - 1)"), CyclesAreOutcomes=1)
    cycles = cycles_of(**model)
    assert_allclose([np.linalg.norm(loop[0]) for loop in lines(cycles)], [0.5, 1])
    assert list(cell_array(cycles, "Stability")) == [UNSTABLE, STABLE]
    assert_allclose(cell_array(cycles, "Multiplier"), np.exp([0.75 * np.pi, -3 * np.pi]), rtol=1e-5)
    basins = output(pv.HebbianBasins(Input=field(**model), Resolution=24))
    assert_array_equal(point_array(basins, "HebbianOutcome"),
                       np.where(np.linalg.norm(points(basins), axis=1) < 0.5, 5, 6))
    paths = output(pv.HebbianTrajectories(Model=field(**model), Start=[0.7, 0, 0],
                                          OutcomeAt="Limit"))
    assert list(cell_array(paths, "HebbianOutcome")) == [6]


@pytest.mark.parametrize("mu", [1, 20, 50])
def test_van_der_pols_cycle_fits_the_window(mu):
    cycles = cycles_of(Equation="if(i==1, w2, A*(1 - w1^2)*w2 - w1)", A=mu, CyclesAreOutcomes=1)
    period = period_of(lambda x: [x[1], mu * (1 - x[0] ** 2) * x[1] - x[0]], [2, 0], 0)
    assert_allclose(cell_array(cycles, "Period"), [period], rtol=1e-6)
    assert np.abs(points(cycles)).max() < field_array(cycles, "HebbianWindow")[1]


def test_a_cycle_may_run_along_the_bounds():
    cycles = cycles_of(Equation=turning_rule("0.1"), ClipToBounds=1, WeightBounds=[-1, 1])
    (loop,) = lines(cycles)
    assert_allclose([loop.min(axis=0)[:2], loop.max(axis=0)[:2]], [[-1, -1], [1, 1]])
    assert list(cell_array(cycles, "Stability")) == [STABLE]


@pytest.mark.parametrize("model", [
    dict(Equation=turning_rule("0")),
    dict(Equation=turning_rule("-0.01")),
    dict(Equation=turning_rule("0.01")),
    dict(Equation="1 + 0.5*sin(w1)"),
    dict(Equation=LORENZ, NumberOfInputs=3, AutomaticWindow=0, Window=[-20, 20, -25, 25, 5, 45]),
    *(dict(Rule=rule) for rule in RULES),
], ids=str)
def test_centres_spirals_drift_and_chaos_are_no_cycles(model):
    assert is_empty(cycles_of(**model, CyclesAreOutcomes=1))


@pytest.mark.parametrize("equation, window", [
    ("w1' = w2; w2' = -sin(w1)", [-7, 7, -3, 3]), ("w1' = w2; w2' = w1 - w1^3", [-2, 2, -1, 1]),
    ("w1' = w1*(1 - w2); w2' = w2*(w1 - 1)", [0, 3, 0, 3])])
def test_closed_paths_that_pass_close_by_a_saddle_are_no_cycles(equation, window):
    assert is_empty(cycles_of(Equation=equation, AutomaticWindow=0, Window=[*window, 0, 1]))


def test_paths_that_wind_round_a_torus_are_named_once():
    source = field(Equation=turning_rule("1 - r2"), CyclesAreOutcomes=1, Variables=(
        "a' = a*(1-a^2-b^2) - sqrt(2)*b; b' = b*(1-a^2-b^2) + sqrt(2)*a; a(0) = 1"))
    assert "Cycles between (-1, -1) and (1, 1) may be missing" in warning(
        pv.HebbianLandmarks(Input=source, Resolution=2))


def test_chaos_is_a_note_among_the_landmarks_and_a_warning_where_cycles_are_outcomes():
    source = field(Equation=LORENZ, NumberOfInputs=3, AutomaticWindow=0, CyclesAreOutcomes=1,
                   Window=[-20, 20, -25, 25, 5, 45])
    with messages() as said:
        output(pv.HebbianLandmarks(Input=source, Resolution=2, VolumeResolution=2))
        output(pv.HebbianBasins(Input=source, Resolution=2, VolumeResolution=2))
    for (text,) in (said.notes, said.warnings):
        assert "Cycles between (-1" in text and "never close" in text


def test_a_burst_of_many_spikes_is_one_cycle():
    """Hindmarsh and Rose's neuron, with a very slow adaptation."""
    def rate(_, state):
        x, y, z = state
        return [y - x**3 + 3 * x**2 - z + 2, 1 - 5 * x**2 - y, 3e-4 * (4 * (x + 1.6) - z)]

    def adaptation_falls(_, state):
        return state[2] - 1.9

    adaptation_falls.direction = -1
    times = solve_ivp(rate, (0, 3000), [-1.5, -10, 2], "LSODA", events=adaptation_falls,
                      rtol=1e-9, atol=1e-11).t_events[0]
    cycles = cycles_of(
        Equation="w1' = w2 - w1^3 + 3*w1^2 - z + 2; w2' = 1 - 5*w1^2 - w2", AutomaticWindow=0,
        Variables="z' = 3e-4*(4*(w1 + 1.6) - z); z(0) = 2", Window=[-2, 2.5, -14, 2, 0, 1])
    assert_allclose(cell_array(cycles, "Period"), [times[-1] - times[-2]], rtol=1e-5)


def test_a_cycle_across_kinks_has_its_exact_multiplier():
    """The radius relaxes at a rate of 0.1 + 0.2 |cos t|."""
    cycles = cycles_of(Equation=turning_rule("(1 - r2)*(0.05 + 0.1*abs(w1))"))
    assert_allclose(cell_array(cycles, "Multiplier"), [np.exp(-0.2 * np.pi - 0.8)], rtol=1e-7)


def test_bcms_period_is_that_of_another_integrator():
    patterns = theory.bcm_patterns(theory.uniform_q(0.2))

    def rate(x):
        return [*theory.bcm_drift(x[:2], x[2], patterns),
                (np.mean((patterns @ x[:2]) ** 2) - x[2]) / 0.65]

    cycles = cycles_of(Rule="BCM", Correlation=0.2, ThresholdTau=0.65)
    assert_allclose(cell_array(cycles, "Period"), [period_of(rate, [1, 0, 1], 1.4)] * 2, rtol=1e-6)
