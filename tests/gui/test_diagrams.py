"""The bifurcation diagram and the stability map in the real window, with their defaults."""
import pytest
from playback import FIELDS, FILTERS, SOURCES, Session

from theory import bcm_hopf

HOPF_POINTS = "table_column(3, 'Parameter', simple.FindSource('Sweep'))"
RANGE = "[simple.GetActiveSource().SweptName, *simple.GetActiveSource().Range]"


def test_the_macros_diagram_follows_a_slider_without_apply(tmp_path):
    user = Session(tmp_path)
    user.menu(SOURCES, "HebbianFlowField")
    user.choose("Rule", "BCM")
    user.apply()
    user.menu("menu_Macros", "Hebbian_diagram")
    user.python("select('Sweep')")
    user.choose("SweptParameter", "ThresholdTau")
    user.apply()
    user.note("first", HOPF_POINTS)
    user.python("select('HebbianFlowField1')")
    user.send(f"{FIELDS}/Correlation/DoubleRangeWidget/Slider", "set_int", 80)
    user.note("slid", HOPF_POINTS)
    user.note("page", "[views(), int(looking.count(on_screen(views_in_tab()[0]), looking.INK))]")
    user.python("select('Sweep')")
    user.choose("SweptParameter", "Correlation")
    user.python("field = simple.FindSource('HebbianFlowField1'); field.Definitions, field.Equation,"
                " field.Rule = 'r = 28; s = 0.002', 'q + r/100 + s - wi', 'Custom'")
    user.choose("SweptParameter", "Named")
    user.note("named", RANGE)
    user.send(f"{FIELDS}/SweptName/SweptName", "set_string", "s")
    user.note("renamed", RANGE)

    seen = user.play("paraview", *user.options())
    assert seen["first"] == pytest.approx([bcm_hopf(-0.4)] * 2)
    # The saddle between the selective points starts to oscillate too, at 1/(1 + q).
    assert seen["slid"] == pytest.approx([1 / 1.6, bcm_hopf(0.6), bcm_hopf(0.6)])
    assert seen["page"][0] == ["XYChartView"] and seen["page"][1] > 500
    assert seen["named"][0] == "r" and 28 < seen["named"][2] <= 100
    assert seen["renamed"][0] == "s" and 0.002 < seen["renamed"][2] < 1


def test_a_map_from_the_menu_takes_the_rules_own_parameters(tmp_path):
    user = Session(tmp_path)
    user.menu(SOURCES, "HebbianFlowField")
    user.choose("Rule", "BCM")
    user.apply()
    user.menu(FILTERS, "HebbianStabilityMap")
    user.apply()
    user.note("axes", "list(hebbian_learning.arrays(simple.GetActiveSource()))[:2]")
    user.note("legends", "legends()")

    seen = user.play("paraview", *user.options())
    assert seen["axes"] == ["Correlation", "ThresholdTau"]
    assert {"0", "2", "Hopf"} <= {word for legend in seen["legends"] for word in legend}
