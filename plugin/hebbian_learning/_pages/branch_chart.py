"""The flat bifurcation diagram in a chart."""
import textwrap
from functools import partial
from typing import Callable, Optional

from paraview import simple

from .._common import captions, definitions, style
from .._paraview import chart, compat, density, fonts, legend, scene, words
from .._paraview.scene import Proxy
from .._pictures import diagram
from . import sweep_parameters

DIAGRAM_PORT = definitions.port("HebbianSweep", "Diagram")
# The legend's letters shrink until it takes no more than this share of the axis.
LEGEND_SHARE = 0.45
SYMBOL_WIDTH = 36


def create_view(sweep: Proxy) -> Proxy:
    view = scene.tag(chart.create_view("", ""), "diagram")
    compat.assign(view, ChartTitleColor=style.INK, ChartTitleAlignment="Left",
                  LegendSymbolWidth=SYMBOL_WIDTH)
    for side in ("Left", "Bottom"):
        compat.assign(view, **{f"{side}AxisUseCustomRange": 1, f"{side}AxisUseCustomLabels": 1})
    apply_style(view, simple.Show(sweep[DIAGRAM_PORT], view, "XYChartRepresentation"))
    return view


def apply_style(view: Proxy, display: Proxy) -> None:
    chart.plot_against(view, scene.tag(display, "diagram"), "Parameter")
    fit(view)


def sweep_of(view: Proxy) -> Optional[Proxy]:
    display = scene.parts(view).get("diagram")
    return scene.source_of(display) if display else None


def fit(view: Proxy) -> None:
    display = scene.parts(view).get("diagram")
    if not display or not display.Visibility:
        return
    sweep = scene.source_of(display)
    sweep.UpdatePipeline()
    is_ours = scene.role_of(view) == "diagram"
    if is_ours and compat.is_in_gui(view):
        sweep_parameters.follow_choices(sweep)
    if not (model := legend.model_of(sweep)):
        if is_ours:
            chart.fit_fonts(view)
            _write_title(view, lambda columns: textwrap.wrap(
                captions.printable(scene.error_of(sweep)), max(int(columns), 20)))
        return
    drawn = diagram.chart(scene.outputs_of(sweep))
    across, up = drawn.axes
    chart.show(display, drawn.curves)
    scene.suggest(view, BottomAxisTitle=across.title.text,
                  LeftAxisTitle=up.title.text.replace("|", captions.BAR) + "\n ")
    if not is_ours:
        return
    letter = _write_title(view, partial(captions.caption_lines, model))
    axis, symbols = density.size(view)[0] - 6 * letter, SYMBOL_WIDTH + 1.5 * letter
    longest = 0.58 * max((len(curve.label) for curve in drawn.curves), default=1)
    chart.fit_fonts(view, (LEGEND_SHARE * axis - symbols) / longest)
    # A chart's legend lies over its data, so the axis runs on to make room for it.
    first, last = sweep.Range[:]
    room = symbols + longest * view.LegendFontSize
    beside = room / max(axis - room, room)
    chart.fit_axis(view, "Bottom", *diagram.padded(first, last, 0.02, beside), last_tick=last)
    chart.fit_axis(view, "Left", *up.limits)


def _write_title(view: Proxy, wrapped: Callable[[float], list[str]]) -> int:
    """Gives the size of its letters."""
    _, letter, _ = fonts.sizes(view, chart.FULL_WIDTH)
    lines, font = captions.legible(wrapped(density.size(view)[0] / (0.6 * letter) - 4),
                                   fonts.file_for(view))
    # ParaView fills in names such as {time} in a chart's title.
    title = words.marked_up(lines).replace("{", "{{").replace("}", "}}")
    scene.suggest(view, ChartTitle=title, ChartTitleFontSize=letter, ChartTitleFontFile=font)
    return letter
