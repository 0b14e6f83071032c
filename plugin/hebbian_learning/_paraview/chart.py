"""The view of the weights against time."""
import math
from typing import Any

from paraview import simple

from .._common import choices, layer_specs, style
from .._pictures.picture import Curve
from . import compat, density, fonts, scene
from .scene import Model, Proxy

FULL_WIDTH = 540
# matplotlib's spelling of each of a chart's line styles and markers, by number.
DASHES, MARKERS = ("", "-", "--", ":", "-.", "-."), ("", "x", "+", "s", "o", "D")
# A band comes and goes with the layer that it belongs to.
LAYER_OF = {"band": "runs"}
# A chart shows its top axis only while some curve uses that. This one is drawn with no line.
CARRIER, TOP_LEFT = ("Time", "", style.WHITE), 3
LETTER_WIDTH, SMALLEST_LETTER = 0.75, 9


def create_view(across: str, up: str) -> Proxy:
    view = compat.assign(simple.CreateView("XYChartView"), BottomAxisTitle=across,
                         LeftAxisTitle=up and f"{up}\n ", LegendSymbolWidth=25, HideTimeMarker=1)
    for side in ("Left", "Bottom"):
        compat.assign(view, **{
            f"Show{side}AxisGrid": 0, f"{side}AxisColor": style.FRAME,
            f"{side}AxisLabelColor": style.INK, f"{side}AxisTitleColor": style.INK,
            f"{side}AxisTitleBold": 0, f"{side}AxisLabelBold": 0})
    return view


def create_time_view(trajectory: Proxy) -> Proxy:
    view = scene.tag(create_view(*layer_specs.CHART_TITLES), "time")
    for side in ("Left", "Bottom"):
        compat.assign(view, **{f"{side}AxisUseCustomRange": 1, f"{side}AxisUseCustomLabels": 1})
    add_series(view, "series", trajectory)
    return view


def add_series(view: Proxy, role: str, source: Proxy) -> Proxy:
    return scene.tag(simple.Show(source[layer_specs.SERIES_PORT], view, "XYChartRepresentation",
                                 UseIndexForXAxis=0, XArrayName="Time"), role)


def add_band(view: Proxy, runs: Proxy) -> None:
    """The scatter that theory predicts. Only the chart of quartiles can fill an area."""
    scene.tag(simple.Show(runs[layer_specs.BAND_PORT], view, "QuartileChartRepresentation",
                          UseIndexForXAxis=0, XArrayName="Time"), "band")


def plot_against(view: Proxy, display: Proxy, column: str) -> None:
    compat.assign(display, UseIndexForXAxis=0, XArrayName=column)
    # Titles that the user has given the chart are kept.
    for name in ("BottomAxisTitle", "LeftAxisTitle"):
        scene.remember(view, name, "")


def set_curves(display: Proxy, curves: list[tuple[str, str, Any]], width: float) -> None:
    """Each is a column, its label and its colour. The user's changes last until these change."""
    if curves and scene.remember(display, "Series", [name for name, _, _ in curves]):
        display.SeriesVisibility = [name for name, _, _ in curves]
        display.SeriesLabel = [word for name, label, _ in curves for word in (name, label)]
        display.SeriesColor = [str(word) for name, _, colour in curves for word in (name, *colour)]
        width *= density.applied(display)
        display.SeriesLineThickness = [word for name, _, _ in curves for word in (name, str(width))]


def show(display: Proxy, curves: list[Curve]) -> None:
    """Gives a table the looks of a picture's curves. The user's changes last until these change."""
    if curves and scene.remember(display, "Labels", {curve.name: curve.label for curve in curves}):
        scene.remember(display, "Series", None)
        set_curves(display, [(curve.name, curve.label, curve.colour) for curve in curves],
                   curves[0].width)
        marker_size = round(style.CHART_MARKER * density.applied(display))
        for setting, values in (
                ("SeriesLineStyle", [DASHES.index(curve.dashes) for curve in curves]),
                ("SeriesMarkerStyle", [MARKERS.index(curve.marker) for curve in curves]),
                ("SeriesMarkerSize", [marker_size] * len(curves))):
            setattr(display, setting, [str(word) for curve, value in zip(curves, values)
                                       for word in (curve.name, value)])


def fit_fonts(view: Proxy, largest_in_legend: float = math.inf) -> int:
    label, title, _ = fonts.sizes(view, FULL_WIDTH)
    scene.suggest(view, LegendFontSize=round(min(title, max(largest_in_legend, SMALLEST_LETTER))),
                  LeftAxisLabelFontSize=label, BottomAxisLabelFontSize=label,
                  LeftAxisTitleFontSize=title, BottomAxisTitleFontSize=title)
    fonts.fit(view, [view])
    return title


def fit(view: Proxy, model: Model) -> None:
    """Shows the columns that the sources have now."""
    times: list[float] = []
    weights: list[float] = []
    entries = 0
    for role, display in scene.displays(view):
        is_main = role == "series"
        if not (is_main or display.Visibility):
            continue
        if not is_main:
            scene.source_of(display).UpdatePipeline(view.ViewTime)
        columns = display.Input.GetDataInformation().GetRowDataInformation()
        names = [columns.GetArrayInformation(i).GetName()
                 for i in range(columns.GetNumberOfArrays())]
        curves, width = layer_specs.curves(role, names, model)
        if (scene.recall(display, "WeightNames") or []) != model.weights:
            scene.remember(display, "WeightNames", model.weights)
            scene.remember(display, "Series", None)
        set_curves(display, curves + [CARRIER] * (is_main and bool(model.changes)), width)
        times += _limits(columns, ["Time"])
        weights += _limits(columns, [column for name in visible_series(display)
                                     for column in (name, f"min({name})", f"max({name})")])
        if is_main:
            entries = len(curves)
            if display.Input.Animate:
                # The axes keep still while the curves grow.
                times += display.Input.TimestepValues[:]
                weights += [limit for limits in model.window for limit in limits]

    ranges = choices.chart_ranges(times, weights, entries, fit_fonts(view), density.size(view)[1])
    for side, (low, high) in zip(("Bottom", "Left"), ranges):
        fit_axis(view, side, low, high)
    # The title starts as no suggestion, and the user may have changed it before the first.
    title = f"{layer_specs.chart_titles(model)[1]}\n "
    if view.LeftAxisTitle != title and view.LeftAxisTitle in ("weight\n ", "value\n "):
        view.LeftAxisTitle = title
    mark_changes(view, scene.parts(view).get("series"), model.changes)


def visible_series(display: Proxy) -> list[str]:
    is_main = scene.role_of(display) in ("series", "curves")
    return [name for name in display.SeriesVisibility if not (is_main and name == CARRIER[0])]


def mark_changes(view: Proxy, display: Proxy, changes: dict[float, str]) -> None:
    """The marks are the grid and the labels of the top axis. `display` has the CARRIER."""
    if not changes and not scene.recall(view, "Changes"):
        return
    limits = view.BottomAxisRangeMinimum, view.BottomAxisRangeMaximum
    size = view.BottomAxisLabelFontSize
    marks = choices.change_marks(changes, limits, density.size(view)[0] / (LETTER_WIDTH * size))
    scene.remember(view, "Changes", marks)
    scene.suggest(view, ShowTopAxisGrid=1, TopAxisGridColor=style.CHANGE_COLOUR,
                  TopAxisColor=style.CHANGE_COLOUR, TopAxisLabelColor=style.INK,
                  TopAxisLabelFontSize=size, TopAxisUseCustomRange=1, TopAxisUseCustomLabels=1,
                  TopAxisLogScale=view.BottomAxisLogScale,
                  # An empty label would show its number.
                  TopAxisLabels=[word for time, words in marks
                                 for word in (repr(time), words or " ")])
    # A zoom moves both axes, which must not then count as the user's choice.
    if (view.TopAxisRangeMinimum, view.TopAxisRangeMaximum) != limits:
        view.TopAxisRangeMinimum, view.TopAxisRangeMaximum = limits
    if display:
        for name, value in (("SeriesPlotCorner", TOP_LEFT), ("SeriesLineStyle", DASHES.index(""))):
            words = display.GetProperty(name)[:]
            settings = dict(zip(words[::2], words[1::2]))
            if settings.get(CARRIER[0]) != str(value):
                settings[CARRIER[0]] = str(value)
                setattr(display, name, [word for pair in settings.items() for word in pair])


def _limits(columns: Any, names: list[str]) -> list[float]:
    arrays = [array for array in map(columns.GetArrayInformation, names) if array]
    return [limit for array in arrays for limit in array.GetComponentRange(0)]


def fit_axis(view: Proxy, side: str, low: float, high: float, last_tick: float = math.inf) -> None:
    """The chart's own ticks crowd together as the view grows."""
    limits = {f"{side}AxisRangeMinimum": low, f"{side}AxisRangeMaximum": high}
    scene.suggest(view, **limits)
    # The user may have set another range.
    start, end = sorted(getattr(view, name) for name in limits)
    end = min(end, last_tick) if start < last_tick else end
    is_logarithmic = start > 0 and getattr(view, f"{side}AxisLogScale")
    ticks = style.decades(start, end) if is_logarithmic else style.ticks(start, end)
    scene.suggest(view, **{f"{side}AxisLabels": [
        word for tick in ticks for word in (repr(tick), f"{tick:g}")]})


def fit_axis_of_shares(view: Proxy, entries: int) -> None:
    """The room above a share of 1 is for a legend of so many entries."""
    # The axis keeps its room when the legend's letters shrink.
    height = density.size(view)[1] - 4 * (view.BottomAxisTitleFontSize - view.LegendFontSize)
    _, (low, high) = choices.chart_ranges([], [1.0], entries, view.LegendFontSize, height)
    scene.suggest(view, LeftAxisUseCustomRange=1, LeftAxisUseCustomLabels=1)
    fit_axis(view, "Left", low, high, last_tick=1.0)
