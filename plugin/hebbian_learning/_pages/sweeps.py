"""The page of a sweep with basins: its diagram, its stack of planes, and the outcomes' shares."""
import math
from dataclasses import replace
from typing import Any

import numpy as np
from paraview import simple

from .._common import definitions, palettes, style
from .._engine.engine import outcome_name
from .._paraview import (axes, chart, compat, default_looks, density, fonts, frame, legend, scene,
                         tabs, views)
from .._paraview.scene import Proxy
from .._pictures import empty_axes
from . import branch_chart, sweep_parameters

BASINS_PORT = definitions.port("HebbianSweep", "Basins")
SHARES_PORT = definitions.port("HebbianSweep", "Fractions")
# Where the slices lie along the range, and the length of the stack in sides of the window.
SLICES, LENGTH = (0.1, 0.35, 0.7), 2.8
TOWARDS = np.array((-0.78, 0.27, 0.56))
# In heights of a letter.
LEGEND_WIDTH = 7.5


def create_page(sweep: Proxy) -> None:
    with views.building():
        diagram = branch_chart.create_view(sweep)
        space = scene.tag(views.create_white_view(), "sweep")
        slices = simple.Slice(registrationName="Slices", Input=sweep[BASINS_PORT])
        compat.assign(slices.SliceType, Origin=[0, 0, 0], Normal=[0, 0, 1])
        # These colours go by value. Categories go by their place among those that are listed.
        scene.tag(simple.Show(slices, space, Opacity=0.5, InterpolateScalarsBeforeMapping=0,
                              LookupTable=simple.GetColorTransferFunction(palettes.BASIN),
                              ColorArrayName=["POINTS", palettes.OUTCOME], **default_looks.UNLIT),
                  "slices")
        branches = scene.tag(simple.Show(sweep, space, **default_looks.fixed_points()), "branches")
        scene.tag(views.add_bar(space, branches.LookupTable, palettes.STABILITY), "legend")
        shares = scene.tag(chart.create_view("", ""), "shares")
        apply_style(shares, simple.Show(sweep[SHARES_PORT], shares, "XYChartRepresentation"))
    tabs.create("Sweep", tabs.Split(diagram, tabs.Split(space, shares, 0.5, is_upright=True), 0.54),
                style.FIGURE_PIXELS)
    for view in (diagram, space, shares):
        view.StillRender()


def apply_style(view: Proxy, display: Proxy) -> None:
    """For an output that was shown in any view."""
    if view.GetXMLName() != "XYChartView":
        default_looks.apply_style(view, display)
    elif display.Input.Port == branch_chart.DIAGRAM_PORT:
        branch_chart.apply_style(view, display)
    elif display.Input.Port == SHARES_PORT:
        chart.plot_against(view, scene.tag(display, "shares"), "Parameter")
        fit_shares(view)


def fit_shares(view: Proxy) -> None:
    for role, display in scene.displays(view):
        if role != "shares" or not display.Visibility:
            continue
        sweep = scene.source_of(display)
        sweep.UpdatePipeline()
        if not (model := legend.model_of(sweep)):
            continue
        names, key = legend.labels([model]), legend.key(legend.shared_table())
        curves = [(f"Outcome{value}", names.get(value, outcome_name(value)),
                   key.get(value, key[0])[1]) for value in model.outcomes]
        if scene.remember(display, "Curves", curves):
            scene.remember(display, "Series", None)
            chart.set_curves(display, curves, 3.0)
            # Mirrored outcomes have equal shares, so one curve lies on the other.
            display.SeriesLineStyle = [word for value in model.outcomes for word in (
                f"Outcome{value}", "2" if value > 1 and value % 2 else "1")]
        scene.suggest(view, BottomAxisTitle=sweep_parameters.symbols(sweep)[0],
                      LeftAxisTitle="share of the window")
        if scene.role_of(view):
            # The legend shrinks until it leaves the curves half of a low view.
            chart.fit_fonts(view, density.size(view)[1] / (3.5 * len(curves) + 8))
            chart.fit_axis_of_shares(view, len(curves))


def fit_space(view: Proxy) -> None:
    parts = scene.parts(view) if scene.role_of(view) == "sweep" else {}
    if "branches" not in parts:
        return
    sweep = scene.source_of(parts["branches"])
    if not (model := legend.model_of(sweep)):
        return
    # With three inputs the sweep leaves out w3 and the basins.
    model = replace(model, window=model.window[:2])
    first, last = sweep.Range[:]
    box = np.array([*model.window, (first, last)])
    side = max(high - low for low, high in model.window)
    stretch = [*model.stretch[:2], LENGTH * side / (last - first)]
    for role in parts.keys() & {"branches", "slices"}:
        scene.suggest(parts[role], Scale=stretch)
    if "slices" in parts:
        legend.fit_basins(parts["slices"])
        # Between two values, a slice would take the mean of their outcomes' numbers.
        gaps = max(sweep.NumberOfValues - 1, 1)
        scene.suggest(parts["slices"].Input, SliceOffsetValues=sorted(
            {first + round(share * gaps) / gaps * (last - first) for share in SLICES}))

    em, (width, height) = fonts.sizes(view, frame.FULL_WIDTH)[0], density.size(view)
    if bar := parts.get("legend"):
        frame.fit_legend(view, bar, em, len(legend.key(bar.LookupTable)),
                         width - LEGEND_WIDTH * em, height - em / 2)
    _fit_camera(view, box * np.array(stretch)[:, None], em)
    along = empty_axes.axis(sweep_parameters.symbols(sweep)[0], (first, last), sparse=True)
    axes.fit(view, [*empty_axes.weight_axes(model, sparse=True), along], frame.FULL_WIDTH, stretch,
             upright=1, sides=0b100001)
    view.SMProxy.Update()


def _fit_camera(view: Proxy, box: Any, em: int) -> None:
    """The stack stands on the room for its labels, between that at its left and the legend."""
    (width, height), centre, sides = density.size(view), box.mean(axis=1), np.ptp(box, axis=1)
    right = np.cross((0, 1, 0), TOWARDS) / math.hypot(TOWARDS[0], TOWARDS[2])
    up = np.cross(TOWARDS, right) / np.linalg.norm(TOWARDS)
    left, below = frame.LEFT * em, frame.BELOW * em
    room = max(width - left - (LEGEND_WIDTH + 2.5) * em, width / 3), max(height - below - em, 1)
    per_pixel = max(sides @ np.abs(right) / room[0], sides @ np.abs(up) / room[1])
    focus = centre + per_pixel * (right * (width / 2 - left - room[0] / 2)
                                  + up * (height / 2 - below)) - up * (sides @ np.abs(up)) / 2
    scene.suggest(view, CameraFocalPoint=focus.tolist(), CenterOfRotation=centre.tolist(),
                  CameraPosition=(focus + 3 * sides.max() * TOWARDS).tolist(),
                  CameraParallelScale=float(per_pixel * height / 2))
