"""The regions of a plane of two parameters, and their borders."""
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple as pv

from hebbian_learning import arrays
from support import assign, is_empty, output, points, refusal
from theory import bcm_hopf, line_rule

FOLD, BRANCHING, HOPF, BORDER, DEGENERATE = range(5)


def stability_map(model, **properties):
    return pv.HebbianStabilityMap(Input=pv.HebbianFlowField(Resolution=2, **model), **properties)


def test_bcms_hopf_curve():
    proxy = stability_map(dict(Rule="BCM"), XRange=[-0.8, 0.8], YParameter="ThresholdTau",
                          YRange=[0.1, 1.5], Resolution=24)
    regions, borders = arrays(proxy), arrays(proxy, 1)
    assert_array_equal(regions["StablePoints"],
                       2 * (regions["ThresholdTau"] < bcm_hopf(regions["Correlation"])))
    assert set(borders["Kind"]) == {HOPF} and output(proxy, 1).GetNumberOfLines() == 1
    assert_allclose(borders["ThresholdTau"], bcm_hopf(borders["Correlation"]), atol=1e-8, rtol=0)
    assert_allclose([borders["Correlation"].min(), borders["Correlation"].max()], [-0.8, 0.8])


def test_the_cusp():
    proxy = stability_map(
        dict(Rule="Custom", Equation=line_rule("a + b*w1 - w1^3"), Definitions="a = 0; b = 0"),
        XParameter="Named", XName="a", XRange=[-0.5, 0.53], YParameter="Named", YName="b",
        YRange=[-0.5, 1], Resolution=21)
    regions, borders = arrays(proxy), arrays(proxy, 1)
    assert_array_equal(regions["StablePoints"],
                       1 + (4 * regions["b"] ** 3 > 27 * regions["a"] ** 2))
    assert set(borders["Kind"]) == {FOLD}
    assert_allclose(4 * borders["b"] ** 3, 27 * borders["a"] ** 2, atol=1e-7)
    assert borders["a"].min() < -0.38 and borders["a"].max() > 0.38
    special = arrays(proxy, 2)
    assert list(special["Kind"]) == ["Cusp"]
    assert_allclose([special["a"], special["b"]], 0, atol=1e-8)
    assert_allclose(points(output(proxy, 3)), [[0, 0, 0]], atol=1e-8)


def test_a_point_that_reaches_a_bound_draws_a_border():
    borders = arrays(stability_map(
        dict(Rule="Custom", Equation="if(i==1, A + B - w1, 0.5 - w2)", ClipToBounds=1),
        XParameter="A", XRange=[0.25, 0.97], YParameter="B", YRange=[0, 0.9], Resolution=9), 1)
    assert set(borders["Kind"]) == {BORDER}
    assert_allclose(borders["A"] + borders["B"], 1, atol=1e-8)


def test_ojas_default_map_is_cut_where_its_points_form_a_circle():
    proxy = stability_map({})
    assert output(proxy).GetDimensions() == (64, 64, 1)
    assert set(arrays(proxy)["StablePoints"]) == {2}
    borders = arrays(proxy, 1)
    is_inside = np.abs(borders["Correlation"]) < 0.99
    assert set(borders["Kind"]) == {DEGENERATE} and is_inside.sum() >= 64
    assert_allclose(borders["Correlation"][is_inside], 0, atol=1e-8)


def test_with_three_inputs_the_cut_is_where_the_points_form_a_sphere():
    proxy = stability_map(dict(NumberOfInputs=3), XRange=[-0.4, 0.6], YParameter="Alpha",
                          YRange=[0.2, 1], Resolution=5)
    regions, borders = arrays(proxy), arrays(proxy, 1)
    assert_array_equal(regions["StablePoints"], 2 * (regions["Correlation"] > 0))
    assert set(borders["Kind"]) == {DEGENERATE}
    assert_allclose(borders["Correlation"], 0, atol=1e-8)
    assert_allclose([borders["Alpha"].min(), borders["Alpha"].max()], [0.2, 1])


@pytest.mark.parametrize("wrong, words", [
    (dict(YParameter="ThresholdTau"), ["YParameter", "ThresholdTau", "Correlation, Alpha"]),
    (dict(YParameter="Correlation"), ["XParameter", "YParameter", "both"]),
    (dict(XParameter="Named", XName="mu"), ["XName", "mu"]),
    (dict(XRange=[1, -1]), ["XRange"]),
    (dict(YRange=[0, float("nan")]), ["YRange"]),
    (dict(YRange=[-1, 1]), ["YRange", "Alpha"]),
    (dict(Resolution=1), ["Resolution"]),
    (dict(Resolution=2 ** 31 - 1), ["Resolution"]),
], ids=str)
def test_bad_settings_are_refused_by_name(wrong, words):
    proxy = stability_map({}, **{"Resolution": 3, **wrong})
    said = refusal(proxy)
    assert all(word in said for word in words), said
    assign(proxy, XParameter="Correlation", XRange=[0.1, 0.5], YParameter="Alpha", YRange=[1, 2],
           Resolution=3)
    assert not is_empty(output(proxy))


def test_a_border_that_runs_through_the_grids_own_points_is_drawn():
    field = pv.HebbianFlowField(Rule="Custom", Equation="Qwi - A*wi", ClipToBounds=1)
    regions = pv.HebbianStabilityMap(Input=field, XRange=[-0.9, -0.2], YParameter="A",
                                     YRange=[0.1, 0.8], Resolution=8)
    q, a, _ = points(output(regions, 1)).T
    assert_allclose(a, 1 + q, atol=1e-8)
    assert np.ptp(q) > 0.45


def test_a_fold_and_a_hopf_border_meet_at_a_bogdanov_takens_point():
    model = dict(Rule="Custom", Equation="w1' = w2; w2' = A + B*w1 + w1^2 - w1*w2")
    special = arrays(stability_map(model, XParameter="A", XRange=[-0.2, 0.3], YParameter="B",
                                   YRange=[-1, 0.7], Resolution=8), 2)
    assert list(special["Kind"]) == ["BogdanovTakens"]
    assert_allclose([special["A"], special["B"]], 0, atol=1e-7)


def test_a_fold_in_each_weight_is_one_border():
    proxy = stability_map(dict(Rule="Custom", Equation="A + B*wi - wi^2"), XParameter="A",
                          XRange=[-0.4, 0.3], YParameter="B", YRange=[-1, 0.9], Resolution=8)
    regions, borders = arrays(proxy), arrays(proxy, 1)
    assert_array_equal(regions["StablePoints"], regions["B"] ** 2 + 4 * regions["A"] > 0)
    assert set(borders["Kind"]) == {FOLD} and np.ptp(borders["B"]) == pytest.approx(1.9)
    assert_allclose(borders["B"] ** 2, -4 * borders["A"], atol=1e-7)


def test_an_edge_on_which_the_points_fill_a_line_is_a_border_and_no_strip():
    proxy = stability_map(dict(Rule="BCM"), YParameter="ThresholdTau", YRange=[0.1, 0.4],
                          Resolution=6)
    assert set(arrays(proxy)["StablePoints"]) == {2}
    assert set(arrays(proxy, 1)["Correlation"]) == {-1, 1}
