"""The view of the weights against time."""
from typing import Any

from paraview import simple

from . import compat, fonts, scene, style
from .scene import Model, Proxy

FULL_WIDTH = 540
LEGEND_MARGIN = 22
BAND_PORT = 4
# A band comes and goes with the layer that it belongs to.
LAYER_OF = {"band": "runs"}


def create_view(across: str, up: str) -> Proxy:
    view = compat.assign(simple.CreateView("XYChartView"), BottomAxisTitle=across,
                         LeftAxisTitle=f"{up}\n ", LegendSymbolWidth=25, HideTimeMarker=1)
    for side in ("Left", "Bottom"):
        compat.assign(view, **{
            f"Show{side}AxisGrid": 0, f"{side}AxisColor": style.FRAME,
            f"{side}AxisLabelColor": style.INK, f"{side}AxisTitleColor": style.INK,
            f"{side}AxisTitleBold": 0})
    return view


def create_time_view(trajectory: Proxy) -> Proxy:
    view = scene.tag(create_view("time", "weight"), "time")
    for side in ("Left", "Bottom"):
        compat.assign(view, **{f"{side}AxisUseCustomRange": 1, f"{side}AxisUseCustomLabels": 1})
    add_series(view, "series", trajectory)
    return view


def add_series(view: Proxy, role: str, source: Proxy) -> Proxy:
    return scene.tag(simple.Show(source[scene.SERIES_PORT], view, "XYChartRepresentation",
                                 UseIndexForXAxis=0, XArrayName="Time"), role)


def add_band(view: Proxy, runs: Proxy) -> None:
    """The scatter that theory predicts. Only the chart of quartiles can fill an area."""
    scene.tag(simple.Show(runs[BAND_PORT], view, "QuartileChartRepresentation",
                          UseIndexForXAxis=0, XArrayName="Time"), "band")


def set_curves(display: Proxy, curves: list[tuple[str, str, Any]], width: float) -> None:
    """Each is a column, its label and its colour. The user's changes last until these change."""
    if curves and scene.remember(display, "Series", [name for name, _, _ in curves]):
        display.SeriesVisibility = [name for name, _, _ in curves]
        display.SeriesLabel = [word for name, label, _ in curves for word in (name, label)]
        display.SeriesColor = [str(word) for name, _, colour in curves for word in (name, *colour)]
        display.SeriesLineThickness = [word for name, _, _ in curves for word in (name, str(width))]


def fit_fonts(view: Proxy) -> int:
    label, title, _ = fonts.sizes(view, FULL_WIDTH)
    scene.suggest(view, LegendFontSize=title,
                  LeftAxisLabelFontSize=label, BottomAxisLabelFontSize=label,
                  LeftAxisTitleFontSize=title, BottomAxisTitleFontSize=title)
    fonts.fit(view, [view])
    return title


def fit(view: Proxy, model: Model) -> None:
    """Shows the columns that the sources have now: w3 and BCM's threshold come and go."""
    times, weights, entries = [0.0], [0.0], 0
    for role, display in scene.displays(view):
        is_main = role == "series"
        if not (is_main or display.Visibility):
            continue
        if not is_main:
            scene.source_of(display).UpdatePipeline(view.ViewTime)
        columns = display.Input.GetDataInformation().GetRowDataInformation()
        curves = [(name, label * is_main, colour) for name, label, colour in style.SERIES
                  if columns.GetArrayInformation(f"min({name})" if role == "band" else name)]
        set_curves(display, curves, style.LAYERS["path"].width if is_main else 1.0)
        times += _limits(columns, ["Time"])
        weights += _limits(columns, list(display.SeriesVisibility))
        if is_main:
            entries = len(curves)
            if display.Input.Animate:
                # The axes keep still while the curves grow.
                times += display.Input.TimestepValues[:]
                weights += [limit for limits in model.window for limit in limits]

    title = fit_fonts(view)
    _fit_axis(view, "Bottom", times, 0.0, 0.02)
    # The room above the curves is the legend's.
    legend = 1.4 * title * entries + LEGEND_MARGIN
    above = legend / max(view.ViewSize[1] - 4 * title - legend, legend)
    _fit_axis(view, "Left", weights, 0.06, above)


def _limits(columns: Any, names: list[str]) -> list[float]:
    arrays = [array for array in map(columns.GetArrayInformation, names) if array]
    return [limit for array in arrays for limit in array.GetComponentRange(0)]


def _fit_axis(view: Proxy, side: str, values: list[float], below: float, above: float) -> None:
    """The chart's own ticks crowd together as the view grows."""
    span = max(values) - min(values) or 1.0
    low, high = min(values) - below * span, min(values) + (1 + above) * span
    limits = {f"{side}AxisRangeMinimum": low, f"{side}AxisRangeMaximum": high}
    scene.suggest(view, **limits)
    # The user may have set another range.
    ticks = style.ticks(*sorted(getattr(view, name) for name in limits))
    scene.suggest(view, **{
        f"{side}AxisLabels": [word for tick in ticks for word in (repr(tick), f"{tick:g}")]})
