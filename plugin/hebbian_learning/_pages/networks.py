"""The page of a network or a cortex: its picture, beside the way that it got there."""
from typing import Any

import numpy as np
from paraview import simple

from .._common import arguments, files, palettes, style
from .._common.files import FilePath
from .._common.page_options import Font, Size
from .._paraview import (chart, compat, density, fonts, frame, legend, reading, saving, scene,
                         screen, tabs, undo, views, words)
from .._paraview.scene import Proxy
from .._pictures import network as network_picture
from .._pictures.drawing import Drawing
from .._pictures.network import KINDS, NETWORK, SIGNED
from .._pictures.picture import Column
from . import network_looks
from .network_looks import CURVES_PORT

PICTURE_SHARE, FULL_WIDTH = 0.5, 600
# The share of a view's width that is left to the legend.
LEGEND_SHARE = 0.2
MARGIN = 1.15


class ReceptiveFields(Drawing):
    """The proxies of one page. `course_view` has a network's curves, or a cortex's paths."""

    def __init__(self, source: Proxy) -> None:
        self.source, kind = source, source.GetXMLName()
        with views.building():
            self.picture_view = _create_flat_view("picture", source)
            self.picture_view.AxesGrid.Visibility = 0
            views.add_text(self.picture_view, "caption",
                           simple.Text(registrationName="Caption", Text=""))
            if kind == NETWORK:
                self.course_view = scene.tag(chart.create_view("", ""), "curves")
                self.course_view.LeftAxisTitle = ""
                network_looks.apply_style(self.course_view, simple.Show(
                    source[CURVES_PORT], self.course_view, "XYChartRepresentation"))
            else:
                self.course_view = _create_flat_view("cells", source[1])
        self.layout = tabs.create(
            "Receptive fields" if kind == NETWORK else "Cortex",
            tabs.Split(self.picture_view, self.course_view, PICTURE_SHARE), style.FIGURE_PIXELS)
        simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
        for view in (self.picture_view, self.course_view):
            view.StillRender()

    def save(self, path: FilePath, scale: int = 1, *, size: Size = None, font: Font = None) -> None:
        if files.destination(path, scale)[1] == "png":
            _require_output(self.source)
            saving.save_screenshot(self.layout, 1, path, scale, size, font)
        else:
            super().save(path, scale, size=size, font=font)

    def _columns(self) -> list[Column]:
        """The page has the user's colour scale, and the changes to the chart."""
        _require_output(self.source)
        for view in (self.picture_view, self.course_view):
            view.StillRender()
        table = scene.part(self.picture_view, "signed").LookupTable.GetClientSideObject()
        low, high = table.GetRange()
        colours = [(table.GetRedValue(value), table.GetGreenValue(value), table.GetBlueValue(value))
                   for value in np.linspace(low, high, 33)]
        outputs = scene.outputs_of(self.source)
        return [[network_picture.signed(outputs, colours, (low, high)),
                 reading.changed_chart(self.course_view, network_looks.curves_of(self.source))
                 if outputs.kind == NETWORK else network_picture.cell_paths(outputs)]]


@undo.one_step("Show receptive fields")
def receptive_fields(network: Proxy) -> ReceptiveFields:
    """Shows a HebbianNetwork's tiles beside its learning curves, in a new layout.

    For a HebbianCortex, shows its map beside the paths of its cells in the weight plane.
    """
    if not hasattr(network, "SMProxy") or network.GetXMLName() not in KINDS:
        raise TypeError(f"network must be a HebbianNetwork or a HebbianCortex, not {network!r}.")
    screen.require()
    _require_output(network[0])
    return ReceptiveFields(network[0])


def fit(view: Proxy) -> None:
    """Keeps the colours and curves in step in any view, and the frame too on a page."""
    network_looks.fit(view)
    parts = scene.parts(view)
    if scene.role_of(view) == "picture" and "signed" in parts:
        data = parts["signed"].Input.GetDataInformation()
        if data.GetNumberOfPoints():
            _fit_picture(view, parts, np.reshape(data.GetBounds(), (3, 2))[:2])
        else:
            frame.announce(view, scene.error_of(scene.source_of(parts["signed"])))
    elif scene.role_of(view) == "cells" and "cells" in parts:
        if model := legend.model_of(scene.source_of(parts["cells"])):
            model = network_picture.widened(
                model, parts["cells"].Input.GetDataInformation().GetBounds())
            scene.suggest(parts["cells"], Scale=model.stretch)
            frame.fit_plane(view, model, sparse=np.max(model.window) > 100)
    view.SMProxy.Update()


def _require_output(source: Proxy) -> None:
    source.UpdatePipeline()
    if not source.GetDataInformation().GetNumberOfPoints():
        raise ValueError(arguments.NOTHING_TO_DRAW)


def _create_flat_view(role: str, output: Proxy) -> Proxy:
    view = scene.tag(compat.assign(views.create_white_view(), InteractionMode="2D"), role)
    display = simple.Show(output, view)
    network_looks.apply_style(view, display)
    if role == "cells":
        compat.assign(scene.tag(display, role), ColorArrayName=["CELLS", palettes.OUTCOME],
                      LookupTable=views.add_outcome_legend(view).LookupTable)
    else:
        bar = scene.tag(views.add_bar(view, display.LookupTable, palettes.OUTCOME), "legend")
        compat.assign(bar, Title=SIGNED[output.GetXMLName()][1].lower(), AddRangeLabels=0,
                      Position=[1 - LEGEND_SHARE, 0.35], ScalarBarLength=0.3,
                      TextPosition="Ticks right/top, annotations left/bottom")
    return view


def _fit_picture(view: Proxy, parts: dict[str, Proxy], limits: Any) -> None:
    """Centres a rectangle in what the legend and the caption leave of the view."""
    em, (across, up) = fonts.sizes(view, FULL_WIDTH)[0], density.size(view)
    lines = []
    if caption := parts.get("caption"):
        lines = fonts.make_legible(view, caption, network_picture.input_lines(
            scene.outputs_of(scene.source_of(parts["signed"])),
            across / (frame.CAPTION_LETTER * em)))
    above = frame.CAPTION_LINE * em * len(lines)
    (x, y), (width, height) = limits.mean(axis=1).tolist(), np.ptp(limits, axis=1).tolist()
    per_pixel = MARGIN * max(height / max(up - above, up / 2),
                             width / (across * (1 - LEGEND_SHARE))) or 1.0
    x, y = x + per_pixel * LEGEND_SHARE * across / 2, y + per_pixel * above / 2
    scene.suggest(view, CameraFocalPoint=[x, y, 0], CameraPosition=[x, y, 2 * per_pixel * up],
                  CameraParallelScale=per_pixel * up / 2)
    if caption:
        words.write(caption, lines)
        scene.suggest(caption, FontSize=em, **frame.UNBOXED, Position=[
            (1 - LEGEND_SHARE - width / per_pixel / across) / 2,
            (up - above + height / per_pixel + em) / 2 / up])
    if bar := parts.get("legend"):
        scene.suggest(bar, TitleFontSize=em, LabelFontSize=em, ScalarBarThickness=em)
        fonts.fit(view, [bar])
