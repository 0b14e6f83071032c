"""Models in their own units: neurons in millivolts, tiny weights, far centres and stiff rates."""
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple as pv
from scipy.integrate import solve_ivp
from support import (GREY, NEUTRAL, STABLE, UNSTABLE, cell_array, column, ends, lines, messages,
                     output, point_array, points, warning)

MORRIS_LECAR = ("w1' = (89-2*(w1+60)-8*w2*(w1+84)-2.2*(1+tanh((w1+1.2)/18))*(w1-120))/20;"
                "w2' = 0.04*cosh((w1-2)/60)*(0.5*(1+tanh((w1-2)/30))-w2)")


def field(equation, window=(-1.5, 1.5, -1.5, 1.5), **model):
    return pv.HebbianFlowField(Rule="Custom", Equation=equation, AutomaticWindow=0, Resolution=2,
                               Window=[*window, 0, 1], **model)


def turning(growth, scale=1, centre=0):
    """r' = r (growth), turning at 1, in a window of ±1.5 in its own units."""
    return dict(
        equation="w1' = s*(x*g - y); w2' = s*(y*g + x)",
        Definitions=f"s = {scale}; x = (w1-({centre}))/s; y = (w2-({centre}))/s; r2 = x^2 + y^2;"
                    f"g = {growth}",
        window=[centre - 1.5 * scale, centre + 1.5 * scale] * 2)


def landmarks(model, port=0):
    return output(pv.HebbianLandmarks(Input=model, Resolution=2), port)


def basins(model, resolution, name="HebbianOutcome", **properties):
    image = output(pv.HebbianBasins(Input=model, Resolution=resolution, **properties))
    return points(image)[:, :2], point_array(image, name)


def runge_kutta(rate, w, step, steps):
    for _ in range(steps):
        k1 = rate(*w)
        k2 = rate(*(w + step / 2 * k1))
        k3 = rate(*(w + step / 2 * k2))
        w = w + step / 6 * (k1 + 2 * k2 + 2 * k3 + rate(*(w + step * k3)))
    return w


def period_of(rate, start, duration, level=0):
    def passes(_, x):
        return x[0] - level

    passes.direction = 1
    times = solve_ivp(lambda _, x: rate(*x), (0, duration), start, "LSODA", events=passes,
                      rtol=1e-11, atol=1e-12).t_events[0]
    return times[-1] - times[-2]


def test_a_neuron_that_spikes_for_ever_is_not_at_rest():
    def rate(v, n):
        return np.array([(89 - 2 * (v + 60) - 8 * n * (v + 84)
                          - 2.2 * (1 + np.tanh((v + 1.2) / 18)) * (v - 120)) / 20,
                         0.04 * np.cosh((v - 2) / 60) * (0.5 * (1 + np.tanh((v - 2) / 30)) - n)])

    starts, alone = basins(field(MORRIS_LECAR, (-60, 40, 0, 0.6)), 61)
    speeds = rate(*runge_kutta(rate, starts.T, 2, 1500))
    rests = np.hypot(speeds[0] / 100, speeds[1]) < 1e-6
    assert rests.sum() == 252
    assert_array_equal(alone, np.where(rests, 5, GREY))
    _, with_cycles = basins(field(MORRIS_LECAR, (-60, 40, 0, 0.6), CyclesAreOutcomes=1), 61)
    assert_array_equal(with_cycles, np.where(rests, 5, 6))


@pytest.mark.parametrize("z, outcome", [(0.4, 5), (0.6, GREY)])
def test_a_path_that_ends_beside_a_point_that_it_never_reaches_has_no_outcome(z, outcome):
    # Past 0.5, z rises to 2, where the weights grow.
    model = field("wi*(z - 1)", Variables=f"z' = z*(z - 0.5)*(2 - z); z(0) = {z}")
    paths = pv.HebbianTrajectories(Model=model, Start=[1e-3, 0, 0], NumberOfSteps=1)
    assert list(cell_array(output(paths), "HebbianOutcome")) == [outcome]


def test_hodgkin_and_huxleys_gates_are_smooth_where_they_are_zero_over_zero():
    def rate(v, h):
        up = 0.1 * (v + 40) / -np.expm1(-(v + 40) / 10)
        m = up / (up + 4 * np.exp(-(v + 65) / 18))
        return [10 - 120 * m**3 * h * (v - 50) - 36 * (0.85 - h)**4 * (v + 77) - 0.3 * (v + 54),
                0.07 * np.exp(-(v + 65) / 20) * (1 - h) - h / (1 + np.exp(-(v + 35) / 10))]

    model = field("w1' = 10-120*m^3*w2*(w1-50)-36*(0.85-w2)^4*(w1+77)-0.3*(w1+54);"
                  "w2' = 0.07*exp(-(w1+65)/20)*(1-w2)-w2/(1+exp(-(w1+35)/10))", (-80, 60, 0, 1),
                  Definitions="up = 0.1*(w1+40)/(1-exp(-(w1+40)/10));"
                              "m = up/(up+4*exp(-(w1+65)/18))")
    cycles = landmarks(model, 4)
    stable = cell_array(cycles, "Stability") == STABLE
    assert_allclose(cell_array(cycles, "Period")[stable], [period_of(rate, [0, 0.5], 60)], 1e-7)
    assert np.count_nonzero(basins(model, 16)[1]) == 1
    paths = output(pv.HebbianTrajectories(Model=model, Start=[-40, 0.5, 0], StopAtWindow=0))
    assert_allclose(point_array(paths, "Flow")[0, :2], rate(-40 + 1e-11, 0.5), 1e-9)


@pytest.mark.parametrize("scale, centre", [(1, 0), (0.01, 0), (1e-3, 0), (1, 100), (1e9, -3e12)])
def test_two_cycles_and_their_basins_in_any_units(scale, centre):
    model = field(**turning("-0.15 + r2 - r2^2", scale, centre), CyclesAreOutcomes=1)
    radii = np.sqrt(0.5 + np.array([-1, 1]) * np.sqrt(0.1))
    cycles = landmarks(model, 4)
    assert_allclose([(loop[:, 0].max() - centre) / scale for loop in lines(cycles)], radii, 1e-7)
    assert list(cell_array(cycles, "Stability")) == [UNSTABLE, STABLE]
    starts, outcomes = basins(model, 41)
    assert_array_equal(outcomes, np.where(np.hypot(*(starts - centre).T) / scale < radii[0], 5, 6))


@pytest.mark.parametrize("scale", [1, 0.01, 1000])
def test_fitzhugh_and_nagumos_axes_may_have_different_units(scale):
    model = field("w1' = w1-w1^3/3-w2/A+0.326; w2' = 0.08*(A*(w1+0.7)-0.8*w2)",
                  (-2.5, 2.5, -1.5 * scale, 2 * scale), A=scale)
    assert sorted(cell_array(landmarks(model, 4), "Stability")) == [STABLE, UNSTABLE]
    assert np.count_nonzero(basins(model, 41)[1]) == 10


@pytest.mark.parametrize("pace", [1, 1e-9, 1e12])
def test_settling_times_go_with_the_window_and_the_pace(pace):
    starts, times = basins(field(f"{pace}*(wi-1e6*wi^3)", [-0.0015, 0.0015] * 2), 10,
                           "SettlingTime", ComputeSettlingTime=1)
    w = 1000 * starts
    at = 1 / np.sqrt(1 + (1 / w**2 - 1) * np.exp(-2 * pace * times[:, None]))
    assert_allclose(np.linalg.norm(at - 1, axis=1), 0.01, 1e-4)


@pytest.mark.parametrize("variables", ["", "z' = w1 - z"])
def test_every_cycle_of_a_nest_is_found(variables):
    cycles = landmarks(field(**turning("0.1*sin(40*sqrt(r2+1e-9))"), Variables=variables), 4)
    radii = np.array([loop[:, 0].max() for loop in lines(cycles)])
    stable = radii[(cell_array(cycles, "Stability") == STABLE) & (radii < 1.5)]
    assert_allclose(np.sort(stable), np.arange(1, 20, 2) * np.pi / 40, 1e-6)


def test_a_search_that_meets_too_many_cycles_says_where_it_stopped():
    marks = pv.HebbianLandmarks(Input=field(**turning("1e-3*sin(500*sqrt(r2+1e-12))")),
                                Resolution=2)
    assert "Cycles between" in warning(marks)


@pytest.mark.parametrize("mu", [120, 1000])
def test_van_der_pols_stiff_cycle(mu):
    def rate(x, y):
        return [y, mu * (1 - x * x) * y - x]

    model = field("w1' = w2; w2' = A*(1-w1^2)*w2-w1", (-3, 3, -1.5 * mu, 1.5 * mu), A=mu,
                  CyclesAreOutcomes=1)
    period = period_of(rate, [2, 0], 4 * mu)
    assert_allclose(cell_array(landmarks(model, 4), "Period"), [period], 1e-7)
    assert set(basins(model, 4)[1]) == {5}
    paths = pv.HebbianTrajectories(Model=model, Start=[2, 0, 0], TimeStep=mu / 50)
    expected = solve_ivp(lambda _, x: rate(*x), (0, 2 * mu), [2, 0], "LSODA", rtol=1e-12,
                         atol=1e-13).y[:, -1]
    assert_allclose(ends(output(paths))[0, :2], expected, 1e-7)


def test_a_triple_root_is_one_stable_point_that_attracts_all():
    model = field("w1' = -(w1-0.5)^3; w2' = -w2")
    assert_allclose(points(landmarks(model)), [[0.5, 0, 0]], atol=1e-9)
    assert set(basins(model, 32)[1]) == {5}


@pytest.mark.parametrize("model, stability", [(turning("-r2"), STABLE), (turning("r2"), UNSTABLE),
                                              (dict(equation="wi^3"), UNSTABLE)])
def test_stability_that_only_the_cubic_terms_decide(model, stability):
    assert list(point_array(landmarks(field(**model)), "Stability")) == [stability]
    assert set(basins(field(**model), 6)[1]) == {5 if stability == STABLE else GREY}


def test_no_point_is_made_up_far_away():
    model = field("w1' = -w1+w1^2*w2/1000; w2' = -w2+500*w1^2", (-1.1, 1.1, -3000, 3000))
    root = 2 ** (1 / 3)
    assert_allclose(points(landmarks(model))[:, :2], [[0, 0], [root, 500 * root**2]], 1e-12)


@pytest.mark.parametrize("start", ["2e-4 - d2", "(2e-4 - d2)*(3 + w1)^2/20",
                                   "2*exp(-d2*ln(2)/2e-4) - 1"])
@pytest.mark.parametrize("equation", ["-wi", "-0.01*wi", "-20*wi"])
def test_an_island_of_a_few_pixels_is_found(equation, start):
    for x, y in np.random.default_rng(11).uniform(-1.45, 1.45, (2, 2)):
        model = field(equation, SlowEquation="theta - theta^3", SlowStart=start,
                      Definitions=f"d2 = (w1-({x}))^2 + (w2-({y}))^2")
        starts, outcomes = basins(model, 160)
        inside = np.sum((starts - [x, y]) ** 2, axis=1) < 2e-4
        assert inside.any()
        assert_array_equal(outcomes, np.where(inside, 6, 5))


def test_starts_whose_fate_is_undecided_are_named():
    # Paths circle for ever outside the unit circle, and are drawn in from within it.
    said = warning(pv.HebbianBasins(Input=field(**turning("min(r2 - 1, 0)")), Resolution=4))
    assert "undecided" in said and "(-1.5, -1.5) and (1.5, 1.5)" in said


def test_a_rectifying_rule_takes_a_long_table(tmp_path):
    rows = np.random.default_rng(12).laplace(size=(20000, 2)) @ [[2, 0.6], [0.2, 1]]
    np.savetxt(tmp_path / "rows.csv", rows, delimiter=",", header="a,b", comments="")
    model = pv.HebbianFlowFieldFromPatterns(
        Input=pv.HebbianPatternFile(FileName=str(tmp_path / "rows.csv")), Rule="Custom",
        Equation="max(v-1,0)*(ui-v*wi)", Preprocessing="Raw", Resolution=4)

    def rate(w):
        v = rows @ w
        return np.maximum(v - 1, 0) @ (rows - v[:, None] * w) / len(rows)

    image = output(model)
    assert_allclose(point_array(image, "Flow")[:, :2], [rate(w) for w in points(image)[:, :2]],
                    atol=1e-12)
    end = solve_ivp(lambda _, w: rate(w), (0, 10), [0.4, 0.2], rtol=1e-9, atol=1e-12).y[:, -1]
    assert_allclose(ends(output(pv.HebbianTrajectories(Model=model)))[0, :2], end, atol=1e-7)
    starts, outcomes = basins(model, 4)
    assert_array_equal(outcomes, np.where(starts @ end > 0, 6, 5))


def test_a_barely_damped_point_does_not_take_the_starts_of_a_cycle_round_it():
    model = field(**turning("-0.004*(1-r2/0.0009)*(1-r2/0.0016)/(1+(r2/0.004)^2)"),
                  CyclesAreOutcomes=1)
    assert set(basins(model, 4)[1]) == {6}


def test_a_gate_that_is_shut_in_the_window_hides_no_point():
    model = field("w1' = (0.5-w1)/(1+exp(-6*(z-5))); w2' = -w2", (0, 1, -1, 1),
                  Variables="z' = w1 - z + 10/(1+exp(-4*(z-6)))")
    z = point_array(landmarks(model), "z")
    assert len(z) == 3
    assert_allclose(z, 0.5 + 10 / (1 + np.exp(-4 * (z - 6))))


def test_a_cycle_that_attracts_from_one_side_is_in_doubt_and_not_listed_twice():
    marks = pv.HebbianLandmarks(Input=field(**turning("(1-r2)^2")), Resolution=2)
    assert "Cycles" in warning(marks)
    assert not lines(output(marks, 4))


@pytest.mark.parametrize("scale, centre", [(1, 0), (0.01, 0), (37, 1000)])
def test_a_periodic_rule_has_the_points_in_its_window_and_those_that_its_paths_reach(scale, centre):
    """Starts beyond ±2π/3 go on to the stable points at ±π, which lie outside."""
    model = field("w1' = s*sin(3*x); w2' = s*(cos(x) - y)",
                  [centre - 2.5 * scale, centre + 2.5 * scale] * 2,
                  Definitions=f"s = {scale}; x = (w1-{centre})/s; y = (w2-{centre})/s")
    fixed = landmarks(model)
    order = np.argsort(points(fixed)[:, 0])
    assert_allclose((points(fixed)[order, 0] - centre) / scale, np.pi / 3 * np.arange(-3, 4),
                    atol=1e-9)
    assert list(point_array(fixed, "HebbianOutcome")[order]) == [7, GREY, 5, GREY, 6, GREY, 8]


@pytest.mark.parametrize("centre", [0, 40])
def test_outcomes_are_in_the_order_of_their_coordinates_wherever_the_window_is(centre):
    model = field(f"w1' = 2*tanh(3*x) + tanh(9*(x - 3)) + 1 - x; w2' = {centre} - w2",
                  [centre - 1, centre + 3.5, centre - 1, centre + 1],
                  Definitions=f"x = w1 - {centre}")
    fixed = landmarks(model)
    is_stable = point_array(fixed, "Stability") == STABLE
    assert_allclose(points(fixed)[is_stable, 0] - centre, [-2, 2, 4], atol=1e-3)
    assert list(point_array(fixed, "HebbianOutcome")[is_stable]) == [5, 6, 7]


@pytest.mark.parametrize("centre", [0, 0.3])
@pytest.mark.parametrize("equation", ["w1' = 2*sign(y) - sign(x); w2' = -2*sign(x) - sign(y)",
                                      "w1' = y; w2' = -2*sign(x) - sign(y)"])
def test_a_path_that_spirals_into_two_switches_stays_there_and_goes_on(equation, centre):
    model = field(equation, Definitions=f"x = w1 - {centre}; y = w2 - {centre}",
                  Variables="z' = 1 - z")
    series = output(pv.HebbianTrajectories(Model=model), 2)
    assert column(series, "Time")[-1] == 10
    assert_allclose([column(series, name)[-1] for name in ("w1", "w2", "z")],
                    [centre, centre, 1 - np.exp(-10)], atol=1e-9)


def test_a_centre_is_neutral_though_paths_beyond_a_kink_close_by_are_drawn_in():
    model = field("w1' = w2; w2' = -w1 - max(w2 - 0.01, 0)")
    with messages():
        assert list(point_array(landmarks(model), "Stability")) == [NEUTRAL]


@pytest.mark.parametrize("rim", [0.3, 0.7, 1])
def test_the_rim_of_a_family_of_closed_paths_is_in_doubt_and_no_cycle(rim):
    marks = pv.HebbianLandmarks(Input=field(f"w1' = w2; w2' = -w1 - max(w2 - {rim}, 0)"),
                                Resolution=2)
    assert "may be missing" in warning(marks)
    assert not lines(output(marks, 4))
