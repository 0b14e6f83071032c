"""A sweep locates its bifurcations, and its branches meet at them."""
import numpy as np
import pytest
from numpy.testing import assert_allclose
from paraview import simple as pv

from hebbian_learning import arrays
from support import (STABLE, UNSTABLE, is_empty, lines, messages, output, point_array, refusal,
                     warning)
from theory import bcm_hopf, line_rule, turning_rule

SOFT_BOUNDS = dict(Equation="(1-wi)^A*(w1+w2+Qwi) - alpha*wi^A*(w1+w2)", A=0.03, Alpha=1.5,
                   Correlation=0, ClipToBounds=1)


def sweep(model, parameter, limits, values=21, **properties):
    field = pv.HebbianFlowField(**{"Rule": "Custom", "Resolution": 2, **model})
    return pv.HebbianSweep(Input=field, SweptParameter=parameter, Range=limits,
                           NumberOfValues=values, **{"ComputeBasins": 0, **properties})


def branches_through(proxy, row):
    """How many pieces of branch leave a row of the table of bifurcations."""
    table = arrays(proxy, 3)
    place = [table[name][row] for name in ("w1", "w2", "Parameter")]
    return sum(2 - (k in (0, len(line) - 1)) for line in lines(output(proxy)) if len(line) > 1
               for k in np.flatnonzero(np.all(line == place, axis=1)))


@pytest.mark.parametrize("values", [2, 20, 101])
@pytest.mark.parametrize("equation, kind, w1, pieces", [
    (line_rule("(A - 0.3) - (w1 - 0.2)^2"), "Fold", 0.2, 2),
    ("(A - 0.3) - wi^2", "Fold", 0, 4),
    (line_rule("(A - 0.3)*w1 - w1^2"), "Branching", 0, 4),
    (line_rule("(A - 0.3)*w1 - w1^3"), "Branching", 0, 4),
    (line_rule("(A - 0.3)*w1 + w1^3"), "Branching", 0, 4),
    (turning_rule("A - 0.3 - r2"), "Hopf", 0, 2),
])
def test_the_normal_forms(equation, kind, w1, pieces, values):
    proxy = sweep(dict(Equation=equation, Tau=2), "A", [-0.77, 0.9], values)
    table = arrays(proxy, 3)
    assert list(table["Kind"]) == [kind]
    assert_allclose(table["Parameter"], 0.3, atol=1e-8, rtol=0)
    assert_allclose([table["w1"], table["w2"]], [[w1], [0]], atol=1e-6)
    assert_allclose(table["Frequency"], 0.5 if kind == "Hopf" else 0, atol=1e-8)
    assert branches_through(proxy, 0) == pieces


def test_two_folds_between_neighbouring_values_are_both_found():
    table = arrays(sweep(dict(Equation=line_rule("A + 0.03*w1 - w1^3")), "A", [-0.9, 1.1], 2), 3)
    assert list(table["Kind"]) == ["Fold", "Fold"]
    assert_allclose(np.sort(table["Parameter"]), [-0.002, 0.002], atol=1e-8, rtol=0)


@pytest.mark.parametrize("q, values", [(-0.4, 2), (-0.4, 34), (0.3, 9)])
def test_bcms_hopf_point(q, values):
    proxy = sweep(dict(Rule="BCM", Correlation=q), "ThresholdTau", [0.1, 0.75], values)
    table, cycles = arrays(proxy, 3), arrays(proxy, 4)
    assert list(table["Kind"]) == ["Hopf", "Hopf"]
    assert_allclose(table["Parameter"], bcm_hopf(q), atol=1e-8, rtol=0)
    assert_allclose(table["Frequency"], 2 * np.sqrt(1 - q ** 2), atol=1e-7)
    assert len(set(cycles["BranchId"])) == 2
    assert (cycles["Parameter"].min(), cycles["Parameter"].max()) == pytest.approx(
        (bcm_hopf(q), 0.75))


@pytest.mark.parametrize("values", [2, 30])
def test_soft_bounds_branch_at_one_sixth(values):
    table = arrays(sweep(SOFT_BOUNDS, "A", [0.1, 0.5], values), 3)
    assert list(table["Kind"]) == ["Branching"]
    assert_allclose(table["Parameter"], 1 / 6, atol=1e-8, rtol=0)
    assert_allclose(table["w1"], 0.5, atol=1e-6)


@pytest.mark.parametrize("values", [2, 20, 21])
@pytest.mark.parametrize("model", [dict(Rule="Bounded"), dict(Equation="Qwi", ClipToBounds=1)])
def test_the_bounded_rules_saddles_reach_the_corners(model, values):
    proxy = sweep(model, "Correlation", [-0.7, 0.5], values)
    table = arrays(proxy, 3)
    assert list(table["Kind"]) == ["Border", "Border"]
    assert_allclose(table["Parameter"], 0, atol=1e-8)
    assert_allclose(sorted(zip(table["w1"].round(6), table["w2"])), [(0, 1), (1, 0)], atol=1e-7)
    assert branches_through(proxy, 0) == branches_through(proxy, 1) == 2


@pytest.mark.parametrize("ends", [[0.7, 1.3], [0.73, 2.01]])
def test_a_corner_turns_stable_when_its_walls_do(ends):
    # Along a wall the rate is 1 - A. Q's first eigenvector, with 1.4 - A, leads out of bounds.
    table = arrays(sweep(dict(Equation="Qwi - A*wi", ClipToBounds=1), "A", ends, 21), 3)
    assert_allclose(table["Parameter"], 1, atol=1e-8, rtol=0)
    assert_allclose(sorted(zip(table["w1"], table["w2"])), [(0, 0), (0, 1), (1, 0)], atol=1e-7)


@pytest.mark.parametrize("equation, q, value", [
    # Each value is where the rate along a wall, on which the flow presses, passes zero.
    ("0.1*wi^3 - 0.69*(w1+w2) + A*wi", 0.45, 0.69),
    ("1.16*if(i==1,w2,-w1) + 0.05*wi^2 + A*wi", 0, 0),
    ("if(i==1, A*w1 + w2, -w1 - w2)", 0, 0),
    ("-0.97*wi^3 + 0.98*wi^2 + A*(1-wi)*Qwi", 0.41, 0),
])
def test_the_origin_of_a_clipped_rule_changes_its_stability_once(equation, q, value):
    proxy = sweep(dict(Equation=equation, Correlation=q, ClipToBounds=1), "A", [-0.513, 0.927])
    table = arrays(proxy, 3)
    at_origin = np.hypot(table["w1"], table["w2"]) < 1e-6
    assert list(table["Kind"][at_origin]) == ["Border"]
    assert_allclose(table["Parameter"][at_origin], value, atol=1e-8, rtol=0)


def test_a_short_branch_is_followed_from_the_corner_that_it_leaves():
    # The corner (0, 1) lets w1 go at A = 0. The point slides along w2 = 1 until that wall lets go.
    rule = dict(Equation="0.72*wi^3 - 0.67*wi*wQw + A*if(i==1,w2,-w1)", Correlation=0.37)
    table = arrays(sweep(dict(rule, ClipToBounds=1), "A", [-1.513, 1.527]), 3)
    (row,) = np.flatnonzero((table["w2"] == 1) & (table["Parameter"] > 1e-6))
    w, a = np.array([table["w1"][row], 1]), table["Parameter"][row]
    variance = w @ w + 2 * 0.37 * w[0]
    assert_allclose(0.72 * w ** 3 - 0.67 * w * variance + a * np.array([1, -w[0]]), 0, atol=1e-8)


@pytest.mark.parametrize("rule", ["Oja", "Custom"])
def test_ojas_circle_of_fixed_points_is_degenerate(rule):
    table = arrays(sweep(dict(Rule=rule), "Correlation", [-0.5, 0.8], 4), 3)
    assert set(table["Kind"]) == {"Degenerate"}
    assert_allclose(table["Parameter"], 0, atol=1e-8)
    assert_allclose(np.hypot(table["w1"], table["w2"]), 1, atol=1e-6)


def test_branches_carry_their_parameter_their_number_and_their_frequency():
    model = dict(Equation="if(i==1, mu*w2, -mu*w1) - wi", Definitions="mu = 1", Tau=4)
    proxy = sweep(model, "Named", [1, 3], 5, SweptName="mu")
    branches = output(proxy)
    (line,) = lines(branches)
    assert_allclose(point_array(branches, "Parameter"), line[:, 2])
    assert_allclose(point_array(branches, "Frequency"), line[:, 2] / 4)
    assert not point_array(branches, "BranchId").any()
    assert is_empty(output(proxy, 1)) and is_empty(output(proxy, 2))


def test_cycles_are_followed_from_a_subcritical_hopf_point_to_their_fold():
    cycles = arrays(sweep(dict(Equation=turning_rule("A + r2 - r2^2")), "A", [-0.4, 0.3]), 4)
    a, radius = cycles["Parameter"], cycles["w1_max"]
    assert_allclose(a + radius ** 2 - radius ** 4, 0, atol=1e-7)
    assert_allclose([cycles["w1_min"], cycles["w2_min"], -cycles["w2_max"]], [-radius] * 3,
                    atol=1e-7)
    assert_allclose(cycles["Period"], 2 * np.pi, rtol=1e-7)
    assert list(cycles["Stability"]) == list(np.where(radius ** 2 > 0.5, STABLE, UNSTABLE))
    assert radius.min() == 0 and a.max() == pytest.approx(0.3)
    assert a.min() == pytest.approx(-0.25, abs=1e-3)


def test_rows_of_cycles_have_their_period_and_can_be_left_out():
    proxy = sweep(dict(Equation=turning_rule("A + r2 - r2^2"), Tau=3), "A", [-0.4, 0.3])
    table, drawn = arrays(proxy, 3), arrays(proxy, 5)["CycleFold"]
    assert list(zip(table["Kind"], table["Criticality"])) == [
        ("CycleFold", ""), ("Hopf", "Subcritical")]
    assert_allclose(table["Period"], 6 * np.pi, rtol=1e-7)
    assert_allclose(drawn[~np.isnan(drawn)], [-0.5 ** 0.5, 0.5 ** 0.5], atol=1e-7)
    proxy.ComputeCycles = 0
    assert list(arrays(proxy, 3)["Kind"]) == ["Hopf"] and is_empty(output(proxy, 4))


@pytest.mark.parametrize("kind, variables", [
    ("CycleBranching", "a' = (A - 0.3)*a - a^3; a in -1..1"),
    ("Torus", "a' = g*a - 0.3*b; b' = g*b + 0.3*a; a in -1..1; b in -1..1"),
    # The direction that grows at A − 0.3 turns half as fast as the weights.
    ("PeriodDoubling", "a' = h*a + k*(w1*a + w2*b) + b/2; b' = h*b + k*(w2*a - w1*b) - a/2;"
                       "a in -1..1; b in -1..1")])
def test_each_way_in_which_a_multiplier_leaves_the_unit_circle(kind, variables):
    model = dict(Equation=turning_rule("1 - r2"), Variables=variables,
                 Definitions="g = A - 0.3 - a^2; k = (A + 0.7)/2; h = g - k")
    table = arrays(sweep(model, "A", [0.1, 0.3003], 2), 3)
    (row,) = np.flatnonzero(table["Kind"] == kind)
    assert_allclose([table["Parameter"][row], table["Period"][row]], [0.3, 2 * np.pi], atol=1e-6)


def test_a_cycle_ends_on_the_fold_that_appears_on_it():
    model = dict(Equation="w1' = g*w1 - w2*(A - w2); w2' = g*w2 + w1*(A - w2)",
                 Definitions="g = 1 - w1^2 - w2^2")
    table = arrays(sweep(model, "A", [0.8, 2], 3), 3)
    assert sorted(table["Kind"]) == ["Fold", "InfinitePeriod"]
    assert_allclose(table["Parameter"], 1, atol=1e-6)


def test_the_difference_of_the_weights_shows_ojas_eigenvectors_trade_stability():
    table = arrays(sweep(dict(Rule="Oja"), "Correlation", [-0.5, 0.5], 10,
                         PlottedWeight="Difference"), 5)
    for side, heights in ((-1, {-1.414214, 1.414214}), (1, {0})):
        drawn = table["Stable"][side * table["Parameter"] > 0]
        assert set(drawn[~np.isnan(drawn)].round(6)) == heights


@pytest.mark.parametrize("plotted, height", [
    (dict(PlottedWeight="Norm"), lambda a: 5 ** 0.5 * a),
    (dict(PlottedWeight="Named", PlottedName="theta"), lambda a: 3 * a),
    (dict(PlottedWeight="Named", PlottedName="gain"), lambda a: 4 * a * a),
])
def test_the_diagram_plots_any_variable_or_definition(plotted, height):
    model = dict(Equation="i*A - wi", SlowEquation="w1 + w2 - theta",
                 Definitions="gain = A*(w1 + theta)")
    table = arrays(sweep(model, "A", [0.1, 0.7], 4, **plotted), 5)
    assert_allclose(table["Stable"][1:], height(np.linspace(0.1, 0.7, 4)))


@pytest.mark.parametrize("plotted, words", [
    (dict(PlottedWeight="w3"), "PlottedWeight is w3"),
    (dict(PlottedWeight="Named", PlottedName="rho"), "Choose from theta"),
])
def test_what_cannot_be_plotted_is_refused(plotted, words):
    assert words in refusal(sweep(dict(Rule="BCM"), "ThresholdTau", [0.1, 0.2], **plotted))


def test_following_cycles_counts_against_the_work_limit():
    proxy = sweep(dict(Equation=turning_rule("A + r2 - r2^2"), WorkLimit=2e-3), "A", [-0.4, 0.3], 2)
    assert "WorkLimit" in refusal(proxy)


def test_cycles_keep_their_outcome_along_a_sweep():
    proxy = sweep(dict(Equation=turning_rule("A - r2"), CyclesAreOutcomes=1), "A", [-0.5, 1], 3,
                  ComputeBasins=1, Resolution=6)
    point, small, large = map(set, arrays(proxy, 1)["HebbianOutcome"].reshape(3, -1))
    assert len(point) == len(small) == 1 and small == large != point and min(small | point) >= 5
    proxy.ComputeBasins = 0
    assert not len(point_array(output(proxy, 1), "HebbianOutcome")) and is_empty(output(proxy, 2))


@pytest.mark.parametrize("weight, sign", [("w1", 1), ("w2", -1)])
def test_the_flat_diagram_draws_each_branch_in_its_own_column(weight, sign):
    table = arrays(sweep(dict(Equation="if(i==1, A - w1^2, -w1 - w2)"), "A", [-1, 1],
                         PlottedWeight=weight), 5)
    assert list(table) == ["Parameter", "Stable", "Unstable", "Fold"]
    for name, side in (("Stable", sign), ("Unstable", -sign), ("Fold", 0)):
        drawn = ~np.isnan(table[name])
        assert_allclose(table[name][drawn], side * np.abs(table["Parameter"][drawn]) ** 0.5,
                        atol=1e-5)
    assert np.nanmax(np.abs(table["Stable"])) == pytest.approx(1)


def test_a_parameter_that_the_rule_lacks_is_named_with_those_that_it_has():
    said = warning(sweep(dict(Rule="Oja"), "ThresholdTau", [0.1, 1]))
    assert "SweptParameter is ThresholdTau" in said and "Correlation, Alpha" in said


def test_a_sweep_reports_its_progress():
    proxy, shares = sweep(dict(Rule="BCM"), "ThresholdTau", [0.1, 0.5]), []
    proxy.GetClientSideObject().AddObserver(
        "ProgressEvent", lambda algorithm, _: shares.append(algorithm.GetProgress()))
    with messages():
        proxy.UpdatePipeline()
    assert any(0 < share < 1 for share in shares)


def test_a_branch_of_cycles_that_lies_between_two_values_is_found_from_its_hopf_point():
    fitzhugh = dict(Equation="i==1 ? w1 - w1^3/3 - w2 + A : 0.08*(w1 + 0.7 - 0.8*w2)")
    cycles = arrays(sweep(fitzhugh, "A", [0, 2], 101), 4)
    small = cycles["Stability"] == UNSTABLE
    # The trace vanishes where w1^2 = 1 - 0.064, and both Hopf points are subcritical.
    w1 = np.array([-1, 1]) * 0.936**0.5
    low, high = (w1 + 0.7) / 0.8 - w1 + w1**3 / 3
    values = cycles["Parameter"][small]
    assert [values[values < 1].max(), values[values > 1].min()] == pytest.approx([low, high])
    assert values.min() < low - 0.005 and values.max() > high + 0.005


def test_lines_of_fixed_points_are_drawn_at_one_sum_of_the_weights():
    proxy = pv.HebbianSweep(Input=pv.HebbianFlowField(Rule="Multiplicative"), ComputeBasins=0,
                            Range=[-0.5, 0.5], NumberOfValues=10)
    table = arrays(proxy, 5)
    assert output(proxy, 5).GetFieldData().GetArray("HebbianWeightSum").GetValue(0) == 1
    for name, side, weights in (("Stable", -1, {0, 1}), ("Unstable", -1, {0.5}),
                                ("Stable", 1, {0.5})):
        drawn = table[name][side * table["Parameter"] > 0.1]
        assert set(drawn[~np.isnan(drawn)].round(9)) == weights
