"""The view of the weights against time."""
from paraview import simple

from . import compat, scene, style
from .scene import Model, Proxy

FULL_WIDTH = 540
LEGEND_MARGIN = 22


def create_time_view(trajectory: Proxy) -> Proxy:
    view = scene.tag(simple.CreateView("XYChartView"), "time")
    compat.assign(view, BottomAxisTitle="time", LeftAxisTitle="weight\n ",
                  LegendSymbolWidth=25, HideTimeMarker=1)
    for side in ("Left", "Bottom"):
        compat.assign(view, **{
            f"Show{side}AxisGrid": 0, f"{side}AxisColor": style.FRAME,
            f"{side}AxisLabelColor": style.INK, f"{side}AxisTitleColor": style.INK,
            f"{side}AxisTitleBold": 0, f"{side}AxisUseCustomRange": 1,
            f"{side}AxisUseCustomLabels": 1})
    scene.tag(simple.Show(simple.OutputPort(trajectory, scene.SERIES_PORT), view,
                          "XYChartRepresentation", UseIndexForXAxis=0, XArrayName="Time"), "series")
    return view


def fit(view: Proxy, model: Model) -> None:
    """Shows the columns that the trajectory has now: w3 and BCM's threshold come and go."""
    display = scene.parts(view)["series"]
    columns = display.Input.GetDataInformation().GetRowDataInformation()
    series = [entry for entry in style.SERIES if columns.GetArrayInformation(entry[0])]
    names = [name for name, _, _ in series]
    if series and scene.remember(display, "Series", names):
        width = str(style.LAYERS["path"].size)
        display.SeriesVisibility = names
        display.SeriesLabel = [word for name, label, _ in series for word in (name, label)]
        display.SeriesColor = [str(word) for name, _, colour in series for word in (name, *colour)]
        display.SeriesLineThickness = [word for name in names for word in (name, width)]

    def ranges(names: list[str]) -> list[float]:
        arrays = [array for array in map(columns.GetArrayInformation, names) if array]
        return [0.0, *(limit for array in arrays for limit in array.GetComponentRange(0))]

    label, title, _ = style.font_sizes(view.ViewSize[0], FULL_WIDTH)
    scene.suggest(view, LegendFontSize=title,
                  LeftAxisLabelFontSize=label, BottomAxisLabelFontSize=label,
                  LeftAxisTitleFontSize=title, BottomAxisTitleFontSize=title)
    times, weights = ranges(["Time"]), ranges(list(display.SeriesVisibility))
    if display.Input.Animate:
        # The axes keep still while the curves grow.
        times += display.Input.TimestepValues[:]
        weights += [limit for limits in model.window for limit in limits]
    _fit_axis(view, "Bottom", times, 0.0, 0.02)
    # The room above the curves is the legend's.
    legend = 1.4 * title * len(names) + LEGEND_MARGIN
    above = legend / max(view.ViewSize[1] - 4 * title - legend, legend)
    _fit_axis(view, "Left", weights, 0.06, above)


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
