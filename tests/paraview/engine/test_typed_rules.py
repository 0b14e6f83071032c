"""Typed rules: right or saying so, and in the terms of the papers."""
import numpy as np
import pytest
import theory
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple as pv
from scipy.integrate import quad
from scipy.optimize import fsolve
from support import (DATA, GREY, SADDLE, SETTLED, STABLE, UNSTABLE, assign, cell_array, column,
                     ends, field_array, messages, output, point_array, points, refusal, warning)

Q = theory.uniform_q(-0.4)
SOFT = "(1-wi)^mu*(w1+w2+Qwi) - alpha*wi^mu*(w1+w2)"


def typed(equation, **properties):
    return pv.HebbianFlowField(Rule="Custom", Equation=equation, Resolution=6, **properties)


def landmarks(field):
    return pv.HebbianLandmarks(Input=field, Resolution=3)


def fixed(field, stability=None):
    """The isolated fixed points of one kind, or of all."""
    data = output(field if field.GetXMLName() == "HebbianLandmarks" else landmarks(field))
    ids = [data.GetCell(k).GetPointId(0) for k in range(data.GetNumberOfVerts())]
    kinds = point_array(data, "Stability")
    return points(data)[[k for k in ids if stability in (None, kinds[k])], :2]


def assert_same_points(found, expected, tolerance=1e-9):
    assert len(found) == len(expected) and theory.distances(expected, found).max() < tolerance


def outcomes(field, resolution=16):
    return point_array(output(pv.HebbianBasins(Input=field, Resolution=resolution)),
                       "HebbianOutcome")


def from_rows(folder, header, rows, **properties):
    np.savetxt(folder / "rows.csv", rows, delimiter=",", header=header, comments="")
    return pv.HebbianFlowFieldFromPatterns(
        Input=pv.HebbianPatternFile(FileName=str(folder / "rows.csv")), Resolution=6, **properties)


@pytest.mark.parametrize("equation, start, end", [
    ("1-2*exp(-((wi-1)/0.1)^2)", -1, 1 - 0.1 * np.sqrt(np.log(2))),
    ("if(wi>0.6 && wi<0.8,0.05,0.1)", 0, 0.8), ("if(wi<0.5,1,-2)", 0, 0.5), ("sign(wi)", 0, 0),
    ("min(1, 4-wi)", 0, 4 - np.exp(-7)), ("if(wi<0.5,sqrt(0.5-wi),0)", 0, 0.5)])
def test_a_path_heeds_every_feature(equation, start, end):
    paths = pv.HebbianTrajectories(Model=typed(equation), Start=[start, start, 0], StopAtWindow=0)
    assert_allclose(ends(output(paths))[0, :2], end, atol=1e-8)


@pytest.mark.parametrize("model", [dict(Equation="-sign(wi)"),
                                   dict(Equation="-sqrt(wi)", ClipToBounds=1)])
def test_every_start_reaches_the_origin_and_stays(model):
    field = pv.HebbianFlowField(Rule="Custom", **model)
    paths = output(pv.HebbianTrajectories(Model=field, StartType="Grid", GridResolution=6))
    assert_allclose(ends(paths), 0, atol=1e-12)
    assert set(cell_array(paths, "Status")) == {SETTLED} and set(outcomes(field)) == {5}


def test_close_fixed_points_are_all_found():
    field = typed("-(wi-0.4)*(wi-0.5)*(wi-0.6)")
    assert_same_points(fixed(field, STABLE), [(a, b) for a in (0.4, 0.6) for b in (0.4, 0.6)])
    assert len(fixed(field, SADDLE)) == 4
    assert_same_points(fixed(field, UNSTABLE), [(0.5, 0.5)])


@pytest.mark.parametrize("alpha", [1e-8, 1e12])
def test_fixed_points_are_found_at_any_scale(alpha):
    found = fixed(typed("Qwi - alpha*wQw*wi", Alpha=alpha)) * np.sqrt(2 * alpha)
    assert_same_points(found, [(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])


def test_a_wider_window_adds_points_and_keeps_the_numbers_of_those_found_without_it():
    def stable(reach):
        data = output(landmarks(typed("sin(wi)", AutomaticWindow=0, Window=[-reach, reach] * 3)))
        places = map(tuple, np.round(points(data)[:, :2] / np.pi, 6))
        return {w: k for w, k in zip(places, point_array(data, "HebbianOutcome")) if k != GREY}

    narrow, wide = stable(1), stable(30)
    assert set(wide) >= {(a, b) for a in range(-9, 10, 2) for b in range(-9, 10, 2)}
    assert narrow.items() <= wide.items()


@pytest.mark.parametrize("equation, words, count", [
    ("Qwi-wi*wQw/(w1^2+w2^2)", ["(-1.5, -1.5)", "undefined", "continuum"], 0),
    ("if(wi<0.5,1,-2)", ["near (0.5, 0.5)", "jumps"], 1),
    ("1/(0.3-wi)", ["near (0.3, 0.3)", "infinite"], 0),
    ("wi*(1-w1^2-w2^2)", ["(-1, -1)", "(1, 1)", "continuum"], 1)])
def test_one_warning_names_the_place_that_cannot_be_decided(equation, words, count):
    marks = landmarks(typed(equation, AutomaticWindow=0, Window=[-1.5, 1.5] * 3))
    with messages():
        marks.Input.UpdatePipeline()
    said = warning(marks)
    assert all(word in said for word in words), said
    assert len(fixed(marks)) == count


def test_a_costly_request_is_stopped_when_its_cost_shows():
    # Only a ring of starts is costly, which is too thin for the probes to meet.
    field = typed("if(r<1, -wi, if(r<1.2, if(i==1,-w2,w1), 0))", Definitions="r = w1^2 + w2^2",
                  WorkLimit=0.02)
    assert "WorkLimit" in refusal(pv.HebbianBasins(Input=field))
    assert "WorkLimit" in refusal(pv.HebbianTrajectories(
        Model=field, StartType="Grid", GridResolution=100, NumberOfSteps=1))


def test_ojas_rule_in_v_is_the_built_in_one_averaged_and_online():
    fields = typed("v*(ui - alpha*v*wi)", Alpha=2), pv.HebbianFlowField(Alpha=2)
    for below in (lambda field: pv.HebbianTrajectories(Model=field),
                  lambda field: pv.HebbianOnlineLearning(Input=field)):
        assert_allclose(*(points(output(below(field))) for field in fields), atol=1e-8)


def test_the_covariance_rule_finds_the_first_component_of_raw_rates():
    rates = np.loadtxt(DATA / "two-eyes.csv", delimiter=",", skiprows=1)
    mean = "m1 = {!r}; m2 = {!r}; dv = v - m1*w1 - m2*w2".format(*rates.mean(axis=0).tolist())
    field = pv.HebbianFlowFieldFromPatterns(
        Input=pv.HebbianPatternFile(FileName=str(DATA / "two-eyes.csv")), Rule="Custom",
        Equation="dv*(ui - dv*wi)", Definitions=mean)
    first = theory.first_eigenvector(np.cov(rates.T))
    assert_same_points(fixed(field, STABLE), [first, -first])


@pytest.mark.parametrize("rule", [
    dict(Rule="BCM"),
    dict(Rule="Custom", Equation="v*ui*(v - theta)", SlowEquation="(v^2 - theta)/0.1")])
def test_bcm_answers_a_stimulus_with_one_over_its_probability(tmp_path, rule):
    stimuli, chances = np.array([[1, 0.2], [0.3, 0.7]]), np.array([0.6, 0.4])
    field = from_rows(tmp_path, "p,a,b", np.c_[5 * chances, stimuli], WeightColumn="p", **rule)
    assert_same_points(fixed(field, STABLE) @ stimuli.T, np.diag(1 / chances))


@pytest.mark.parametrize("order", ["Random", "Shuffled", "Sequential"])
def test_rows_count_by_their_weights_everywhere(tmp_path, order):
    rows = np.array([[1, 0, 1], [0.5, 2, 3], [9, 9, 0], [-1, 1, 6]])
    chances = rows[:, 2] / 10
    field = from_rows(tmp_path, "a,b,n", rows, WeightColumn="n", Rule="Custom", Equation="ui")
    runs = pv.HebbianOnlineLearning(Input=field, Start=[0, 0, 0], Order=order, LearningRate=1e-5,
                                    NumberOfPresentations=100000, SampleEvery=100000)
    assert_allclose(ends(output(runs))[0, :2], chances @ rows[:, :2], atol=0.01)

    assign(field, Preprocessing="Centered", Equation="tanh(v)*ui")
    u = rows[:, :2] - chances @ rows[:, :2]
    assert_allclose(column(output(field, 2), "Eigenvalue"),
                    np.linalg.eigvalsh(u.T * chances @ u)[::-1])
    image = output(field)
    assert_allclose(point_array(image, "Flow")[:, :2],
                    np.tanh(points(image)[:, :2] @ u.T) * chances @ u, atol=1e-12)
    pv.SaveData(str(tmp_path / "field.vti"), proxy=field, DataMode="Binary")
    saved = pv.XMLImageDataReader(FileName=[str(tmp_path / "field.vti")])
    assert_array_equal(*(points(output(pv.HebbianTrajectories(Model=model)))
                         for model in (saved, field)))


@pytest.mark.parametrize("weights, cause", [([1, -1, 1], "negative"), ([0, 0, 1], "above zero")])
def test_bad_weights_are_refused(tmp_path, weights, cause):
    said = refusal(from_rows(tmp_path, "a,b,n", np.c_[[1, 2, 3], [2, 1, 0], weights],
                             WeightColumn="n"))
    assert "WeightColumn" in said and cause in said


@pytest.mark.parametrize("mu", [0.01, 0.03, 0.16])
def test_soft_bounds_break_symmetry_a_hairs_breadth_from_the_walls(mu):
    field = typed(SOFT, Definitions=f"mu = {mu}", Alpha=1.5, Correlation=0, ClipToBounds=1)

    def balance(odds):
        w = 1 / (1 + np.exp(-odds))
        return 1 + w / w.sum() - 1.5 * np.exp(mu * odds)

    stable = 1 / (1 + np.exp(-fsolve(balance, np.array([0.28, -0.4]) / mu, xtol=1e-13)))
    assert_allclose(sorted(map(tuple, fixed(field, STABLE))), [stable[::-1], stable], rtol=1e-7)
    assert_same_points(fixed(field, UNSTABLE), [(0, 0)])
    assert np.mean(outcomes(field) == GREY) <= 1 / 16


@pytest.mark.parametrize("inputs", [2, 3])
def test_rules_that_are_infinitely_steep_at_a_wall_have_only_their_own_fixed_point(inputs):
    chance = np.random.default_rng(inputs)
    forms = ["{a}^{p} - {w}^{p}", "(1 - {w})^{p} - (1 - {a})^{p}", "{a} - {w}"]
    for _ in range(12):
        places = chance.uniform(0.1, 0.9, inputs).round(3)
        rates = [f"{{w}}' = {chance.choice(forms)}".format(
            a=place, p=chance.choice([0.05, 0.3, 0.5]), w=f"w{i + 1}")
            for i, place in enumerate(places)]
        field = typed("; ".join(rates), NumberOfInputs=inputs, ClipToBounds=1, Correlation=0)
        found = points(output(pv.HebbianLandmarks(Input=field, Resolution=3, VolumeResolution=3)))
        assert_allclose(found[:, :inputs], [places], atol=1e-9, err_msg=str(rates))


def test_a_named_number_is_in_the_caption_and_can_be_swept():
    field = typed(SOFT, Definitions="unused = 3\nmu = 0.1", Alpha=1.5, Correlation=0,
                  ClipToBounds=1)
    caption, = field_array(output(field), "HebbianCaption")
    assert "mu = 0.1" in caption and "unused" not in caption
    sweep = pv.HebbianSweep(Input=field, SweptParameter="Named", SweptName="mu", Resolution=4,
                            Range=[0.1, 0.2], NumberOfValues=21)
    branches = output(sweep)
    mus = points(branches)[point_array(branches, "Stability") == STABLE, 2]
    values, counts = np.unique(mus, return_counts=True)
    assert_array_equal(counts, np.where(values < 1 / 6, 2, 1))
    assert "SweptName" in refusal(assign(sweep, SweptName="nu"))


def test_synaptic_scaling_brings_the_output_to_its_goal():
    model = dict(Definitions="goal = 0.5", SlowEquation="(v^2 - goal)/5", SlowStart="0")
    field = typed("v*ui - (v^2 + theta)*wi", **model)
    first = theory.first_eigenvector(Q) * np.sqrt(0.5 / 1.4)
    assert_same_points(fixed(field, STABLE), [first, -first])
    series = output(pv.HebbianTrajectories(Model=field), 2)

    def rate(state):
        w, gain = state[:2], state[2]
        return [*(Q @ w - (w @ Q @ w + gain) * w), (w @ Q @ w - 0.5) / 5]

    expected = theory.integrate(rate, [0.4, 0.2, 0], np.arange(101) * 0.1)
    assert_allclose(np.c_[tuple(column(series, name) for name in ("w1", "w2", "Theta"))], expected,
                    atol=1e-8)
    assert np.mean(outcomes(field) == GREY) <= 1 / 16
    # Without the quick brake the weights circle their goal for ever.
    assert len(fixed(assign(field, Equation="v*ui - theta*wi"), STABLE)) == 0


def test_a_slow_variable_that_only_drifts_is_followed_back_in_time():
    field = typed("-0.01*wi", SlowEquation="200", SlowStart="0")
    series = output(pv.HebbianTrajectories(Model=field, Direction="Backward"), 2)
    assert_allclose(column(series, "Theta").min(), -2000)


@pytest.mark.parametrize("unit", [1, 1e-3])
def test_stable_points_that_differ_only_in_the_slow_variable_have_their_own_basins(unit):
    field = typed("-wi", Definitions=f"unit = {unit}; x = theta/unit", SlowStart="unit*w2",
                  SlowEquation="-unit*(x - 0.15)*(x - 1)*(x + 1)")
    basins = output(pv.HebbianBasins(Input=field, Resolution=24))
    labels, above = point_array(basins, "HebbianOutcome"), points(basins)[:, 1] > 0.15
    assert len(set(labels[above])) == len(set(labels[~above])) == 1
    assert len(set(labels) - {GREY}) == 2


def test_the_mean_over_gaussian_patterns():
    image = output(typed("v^3*ui"))
    w = points(image)[:, :2]
    variances = np.sum(w @ Q * w, axis=1, keepdims=True)
    assert_allclose(point_array(image, "Flow")[:, :2], 3 * variances * (w @ Q), atol=1e-12)

    # Stein's lemma: <g(v) u> = <g'(v)> Qw.
    slopes = [quad(lambda x: np.exp(-x * x / 2) / np.cosh(0.3 * np.sqrt(variance) * x) ** 2,
                   -12, 12)[0] * 0.3 / np.sqrt(2 * np.pi) for variance in variances[:, 0]]
    assert_allclose(point_array(output(typed("tanh(0.3*v)*ui")), "Flow")[:, :2],
                    np.c_[slopes] * (w @ Q), atol=1e-7)
    assert "quadrature" in warning(typed("sign(v)*ui"))


def test_online_learning_warns_where_it_is_another_model():
    field = typed("Qwi/sqrt(wQw)-wi", Correlation=0.5)
    runs = pv.HebbianOnlineLearning(Input=field, NumberOfRuns=200, SampleEvery=1000)
    assert "in v and ui" in warning(runs)
    field.Equation = "v*ui/sqrt(wQw)-wi"
    table = output(runs, 3)
    assert column(table, "w1_mean")[-1] == pytest.approx(column(table, "w1_averaged")[-1], abs=0.03)


@pytest.mark.parametrize("model, words", [
    (dict(Definitions="mu 0.1"), ["Definitions", "character 1", "name = expression"]),
    (dict(Definitions="a = 1; b = c + 1; c = 2"), ["Definitions", "character 12", '"c"']),
    (dict(Definitions="a = 1; a = 2"), ["character 8", "another name"]),
    (dict(Definitions="exp = 1"), ["another name"]), (dict(Definitions="a ="), ["Definitions"]),
    (dict(Equation="-theta*wi"), ["SlowEquation is empty"]),
    (dict(SlowEquation="wi - theta"), ["SlowEquation", "character 1", "no one weight"]),
    (dict(SlowEquation="-theta", SlowStart="theta"), ["SlowStart", "theta"]),
    (dict(Equation="v*ui", Correlation=2), ["Correlation", "semidefinite"])])
def test_a_mistake_gets_its_place_and_a_remedy(model, words):
    said = refusal(pv.HebbianFlowField(Rule="Custom", **model))
    assert all(word in said for word in words), said


def stable_points(**model):
    found = output(pv.HebbianLandmarks(Resolution=2, Input=pv.HebbianFlowField(
        Rule="Custom", ClipToBounds=1, Resolution=2, **model)))
    return points(found)[point_array(found, "Stability") == STABLE, :2]


def test_a_corner_is_stable_if_it_repels_only_out_of_bounds():
    # The mode that grows is (1, -1). On a wall the free weight decays at A - 1.
    assert stable_points(Equation="Qwi - A*wi", A=1.3, Correlation=-0.6).tolist() == [[0, 0]]


def test_a_weight_very_near_a_singular_wall_does_not_hide_the_other_rate():
    found = stable_points(Equation="(1-wi)^A*(w1+w2+Qwi) - alpha*wi^A*(w1+w2)", A=0.03, Alpha=1.8,
                          Correlation=-0.7)
    # With the loser at nothing, the winner's odds are (2/α)^(1/A).
    winner = 1 / (1 + 0.9**(1 / 0.03))
    assert_allclose(found, [[0, winner], [winner, 0]], atol=1e-12)
