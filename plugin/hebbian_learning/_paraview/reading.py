"""Reads a figure's views into a picture, so that the user's changes reach the vector page."""
import os
from typing import Any, Iterator, Optional

import numpy as np

from .._common import captions, columns, style, typefaces
from .._pictures import empty_axes, marks, picture
from .._pictures.picture import Array, Words
from . import compat, density, legend, scene, words
from .chart import DASHES, MARKERS, visible_series
from .scene import Model, Proxy

SIDES = ("BottomAxis", "LeftAxis")


def read(plane_view: Proxy, model: Model) -> picture.Column:
    plane_view.StillRender()
    time_view = scene.time_view_of(scene.part(plane_view, "path").Input)
    if time_view:
        time_view.SMProxy.Update()
    return [_plane(plane_view, legend.model_of_figure(plane_view, model)),
            *([chart_of(time_view)] if time_view else [])]


def _words(usual: Words, proxy: Proxy, prefix: str, text: Optional[str] = None) -> Words:
    """The usual size stands in for one that the figure chose to suit the view's present width."""
    def setting(name: str, otherwise: Any = (0,)) -> Any:
        return proxy.GetProperty(prefix + name) if compat.has(proxy, prefix + name) else otherwise

    family = setting("FontFamily")[0]
    if family == "File":
        file = setting("FontFile")[0]
        ours = (typefaces.DEFAULT, typefaces.slanted(typefaces.DEFAULT))
        family = file if os.path.isfile(file) and file not in ours else None
    lines = (usual.text if text is None else text).strip().split("\n")
    return Words("\n".join(map(captions.printable, lines)),
                 scene.chosen(proxy, f"{prefix}FontSize", usual.size),
                 tuple(setting("Color", usual.colour)[:]), family, bool(setting("Bold")[0]),
                 bool(setting("Italic")[0]), usual.math)


def _plane(view: Proxy, model: Model) -> picture.Plane:
    plane, grid = empty_axes.plane(model), view.AxesGrid
    for name, axis in zip("XYZ", plane.axes):
        if scene.chosen(grid, f"{name}AxisLabels", None) is not None:
            axis.ticks = getattr(grid, f"{name}AxisLabels")[:]
        title = f"{name}Title"
        axis.title = _words(axis.title, grid, title, scene.chosen(grid, title, None))
        axis.labels = _words(axis.labels, grid, f"{name}Label")
    for display in view.Representations:
        if compat.has(display, "LineWidth") and display.Visibility and display.Opacity:
            plane.layers += marks.layers(scene.role_of(display) or "added", scene.fetch(display),
                                         _look(display, model), len(model.window))
    plane.towards = view.GetActiveCamera().GetViewPlaneNormal()
    plane.notes = list(_notes(view, scene.recall(view, "Frame")))

    shown = {role: display for role, display in scene.parts(view).items() if display.Visibility}
    caption, key, bar = map(shown.get, ("caption", "key", "legend"))
    if caption and plane.caption:
        # The view's own caption is broken into lines that suit its present width.
        typed = scene.chosen(caption.Input, "Text", None) is not None
        text = words.text_of(caption) if typed else None
        plane.caption = _words(plane.caption, caption, "", text)
    else:
        plane.caption = None
    plane.key = key and _words(empty_axes.key([words.text_of(key)]), key, "")
    plane.legend = bar and plane.legend and picture.Legend(
        _words(plane.legend.title, bar, "Title", bar.Title),
        _words(plane.legend.labels, bar, "Label"),
        [entry for value, entry in legend.key(bar.LookupTable).items()
         if str(value) in bar.LookupTable.ActiveAnnotatedValues])
    return plane


def _notes(view: Proxy, frame: list[float]) -> Iterator[picture.Note]:
    """The user's own texts. `frame` is the left, bottom, width and height of ours in the view."""
    for display in view.Representations:
        if "Text" not in display.GetXMLName() or scene.role_of(display) or not display.Visibility:
            continue
        table = scene.fetch(display)
        if not table.IsA("vtkTable") or not table.GetNumberOfRows():
            continue
        where = getattr(display, "WindowLocation", None) or display.LabelLocation
        side = where[0].replace(" ", "")
        anchor = (0.0 if "Left" in side else 1.0 if "Right" in side else 0.5,
                  float("Upper" in side))
        x, y = display.Position[:2] if side == "AnyLocation" else anchor
        yield picture.Note(_words(Words(), display, "", table.GetValue(0, 0).ToString()),
                           ((x - frame[0]) / frame[2], (y - frame[1]) / frame[3]),
                           (0, 0) if side == "AnyLocation" else anchor)


def _look(display: Proxy, model: Model) -> marks.Look:
    def colours_of(array: Any) -> Array:
        by_value = 1  # VTK_COLOR_MODE_MAP_SCALARS
        mapped = display.LookupTable.GetClientSideObject().MapScalars(array, by_value, -1)
        return columns.values_of(mapped)[:, :3] / 255

    solid = display.AmbientColor if display.Ambient > display.Diffuse else display.DiffuseColor
    ratio = density.applied(display)
    look = marks.Look(display.Opacity, display.LineWidth / ratio, display.PointSize / ratio,
                      solid[:], display.ColorArrayName[:], colours_of,
                      *(np.divide(display.GetProperty(name)[:], model.stretch).tolist()
                        for name in ("Scale", compat.offset_name(display))))
    if scene.role_of(display) == "basins":
        key = legend.key(legend.shared_table())
        look.basin_colours = {value: colour for value, (_, colour) in key.items()}
    return look


def chart_of(view: Proxy) -> picture.Chart:
    chart = empty_axes.chart([getattr(view, f"{side}Title") for side in SIDES], [
        (getattr(view, f"{side}RangeMinimum"), getattr(view, f"{side}RangeMaximum"))
        for side in SIDES])
    for side, axis in zip(SIDES, chart.axes):
        axis.title = _words(axis.title, view, f"{side}Title")
        axis.labels = _words(axis.labels, view, f"{side}Label")
        axis.logarithmic = bool(getattr(view, f"{side}LogScale")) and min(axis.limits) > 0
    for display in view.Representations:
        if display.Visibility and compat.has(display, "SeriesLineThickness"):
            _add_series(chart, display)
    if view.ChartTitle:
        chart.title = _words(Words(view.ChartTitle, style.CAPTION_SIZE), view, "ChartTitle")
    usual = chart.legend
    chart.legend = _words(usual, view, "Legend") if usual and view.ShowLegend else None
    chart.notes = list(_notes(view, [0, 0, 1, 1]))
    if view.ShowTopAxisGrid:
        chart.marks = [(time, text) for time, text in scene.recall(view, "Changes") or []]
    return chart


def changed_chart(view: Proxy, usual: picture.Chart) -> picture.Chart:
    """The usual page of a chart, with the changes that the user has made in its view."""
    chart = chart_of(view)
    for side, axis, own in zip(SIDES, chart.axes, usual.axes):
        ends = [scene.chosen(view, f"{side}Range{end}", None) for end in ("Minimum", "Maximum")]
        if ends == [None, None] or not getattr(view, f"{side}UseCustomRange"):
            axis.limits, axis.ticks = own.limits, own.ticks
        if scene.chosen(view, f"{side}Title", None) is None:
            axis.title.size = own.title.size
    if scene.chosen(view, "ChartTitle", None) is None:
        chart.title = usual.title
    return chart


def _add_series(chart: picture.Chart, display: Proxy) -> None:
    def by_series(name: str) -> dict[str, str]:
        pairs = display.GetProperty(name)[:]
        return dict(zip(pairs[0::2], pairs[1::2]))

    table = scene.fetch(display)
    if not table.IsA("vtkTable"):
        return
    labels, widths, dashes, markers = map(
        by_series, ("SeriesLabel", "SeriesLineThickness", "SeriesLineStyle", "SeriesMarkerStyle"))
    colours = {name: tuple(map(float, colour))
               for name, *colour in np.reshape(display.SeriesColor[:], (-1, 4))}
    across = None if display.UseIndexForXAxis else display.XArrayName[0]
    for name in visible_series(display):
        marks.add_series(chart, table, across, name, labels.get(name, name), colours.get(name),
                         float(widths.get(name, 2)) / density.applied(display),
                         DASHES[int(dashes.get(name, 1))], MARKERS[int(markers.get(name, 0))])
