"""Reads a figure's views into a picture, so that the user's changes reach the vector page."""
import os
from dataclasses import replace
from typing import Any, Iterator, Optional, Union

import numpy as np

from . import columns, compat, legend, palettes, picture, scene, shapes, style, typefaces, words
from .picture import Array, Words
from .scene import Proxy

DASHES = {"0": "", "1": "-", "2": "--", "3": ":", "4": "-.", "5": "-."}
MARKERS = {"0": "", "1": "x", "2": "+", "3": "s", "4": "o", "5": "D"}


def read(plane_view: Proxy) -> picture.Column:
    plane_view.StillRender()
    time_view = scene.time_view_of(scene.part(plane_view, "path").Input)
    if time_view:
        time_view.SMProxy.Update()
    return picture.Column(_plane(plane_view), chart_of(time_view) if time_view else None)


def _words(proxy: Proxy, prefix: str, text: str, size: float, math: bool = True) -> Words:
    """`size` stands in for one that the figure chose to suit the view's present width."""
    def setting(name: str, otherwise: Any = (0,)) -> Any:
        return proxy.GetProperty(prefix + name) if compat.has(proxy, prefix + name) else otherwise

    family = setting("FontFamily")[0]
    if family == "File":
        file = setting("FontFile")[0]
        ours = (typefaces.DEFAULT, typefaces.slanted(typefaces.DEFAULT))
        family = file if os.path.isfile(file) and file not in ours else None
    lines = "\n".join(map(words.printable, text.strip().split("\n")))
    return Words(lines, scene.chosen(proxy, f"{prefix}FontSize", size),
                 tuple(setting("Color", style.INK)[:]), family, bool(setting("Bold")[0]),
                 bool(setting("Italic")[0]), math)


def _plane(view: Proxy) -> picture.Plane:
    grid, window = view.AxesGrid, scene.recall(view, "Window")
    axes = []
    for name, title, (low, high) in zip("XYZ", style.WEIGHT_TITLES, window):
        ticks = style.ticks(low, high, sparse=len(window) == 3)
        if scene.chosen(grid, f"{name}AxisLabels", None) is not None:
            ticks = getattr(grid, f"{name}AxisLabels")[:]
        axes.append(picture.Axis(
            _words(grid, f"{name}Title", scene.chosen(grid, f"{name}Title", style.FORMULAS[title]),
                   style.TITLE_SIZE),
            _words(grid, f"{name}Label", "", style.LABEL_SIZE), (low, high), ticks))
    layers = [layer for display in view.Representations
              if compat.has(display, "LineWidth") and display.Visibility and display.Opacity
              for layer in _layers(display, len(window))]
    plane = picture.Plane(axes, layers, view.GetActiveCamera().GetViewPlaneNormal(),
                          notes=list(_notes(view, scene.recall(view, "Frame"))))

    shown = {role: display for role, display in scene.parts(view).items() if display.Visibility}
    for role, size in (("caption", style.CAPTION_SIZE), ("key", style.LABEL_SIZE)):
        if role in shown:
            setattr(plane, role, _words(shown[role], "", words.text_of(shown[role]), size, False))
    if bar := shown.get("legend"):
        entries = [entry for value, entry in legend.key(bar.LookupTable).items()
                   if str(value) in bar.LookupTable.ActiveAnnotatedValues]
        plane.legend = picture.Legend(_words(bar, "Title", bar.Title, style.LABEL_SIZE, False),
                                      _words(bar, "Label", "", style.LABEL_SIZE, False), entries)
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
        yield picture.Note(_words(display, "", table.GetValue(0, 0).ToString(), 0),
                           ((x - frame[0]) / frame[2], (y - frame[1]) / frame[3]),
                           (0, 0) if side == "AnyLocation" else anchor)


def _layers(display: Proxy, inputs: int) -> Iterator[picture.Layer]:
    data = scene.fetch(display)
    if not data.IsA("vtkDataSet") or data.GetNumberOfCells() == 0:
        return
    role = scene.role_of(display) or "added"
    look = style.LAYERS.get(role, style.Layer())
    # What the user has added lies just behind the thick path.
    depth = list(style.LAYERS).index(role if role in style.LAYERS else "paths")
    layer = picture.Layer(role, picture.Faces([], []), display.Opacity, depth)
    if role == "basins":
        yield replace(layer, marks=_regions(data, inputs))
        return

    mesh = shapes.Mesh(data)
    offset = display.GetProperty(compat.offset_name(display))[:]
    points = (mesh.points * display.Scale[:] + offset)[:, :inputs]
    colours = _cell_colours(display, mesh)
    marked = role == "fixed" and display.ColorArrayName[1] == "Stability"
    if marked:
        colours[:] = style.INK
    if faces := mesh.cells_of(2):
        yield replace(layer, opacity=layer.opacity * look.surfaces, marks=picture.Faces(
            [points[cell] for cell in faces], colours[mesh.dimensions == 2]))
    if lines := mesh.cells_of(1):
        yield replace(layer, marks=picture.Lines(
            [points[cell] for cell in lines], colours[mesh.dimensions == 1], display.LineWidth))
    if marked and (hollow := _repelling(mesh)):
        yield replace(layer, name="repelling", marks=picture.Lines(
            [points[pair] for pair in hollow], np.ones((len(hollow), 3)), 0.55 * display.LineWidth))

    vertices = mesh.points_in(0)
    tints = np.repeat(colours[mesh.dimensions == 0], list(map(len, mesh.cells_of(0))), axis=0)
    if marked:
        kinds = mesh.point_values("Stability")[vertices]
        groups = list(zip(palettes.STABILITIES, style.STABILITY_MARKERS))
        layer.depth = len(style.LAYERS)
    elif role == "markers":
        kinds = mesh.point_values("IsEnd")[vertices]
        groups = list(zip(("start", "end"), style.END_MARKERS))
    else:
        kinds = np.zeros(len(vertices))
        groups = [(role, look.marker or "filled")] if role != "continua" else []
    for kind, (name, marker) in enumerate(groups):
        if np.any(chosen := kinds == kind):
            yield replace(layer, name=name, marks=picture.Dots(
                points[vertices[chosen]], tints[chosen], display.PointSize, marker))


def _repelling(mesh: shapes.Mesh) -> list[Array]:
    stability = mesh.point_values("Stability")
    pairs = (cell[i:i + 2] for cell in mesh.cells_of(1) for i in range(len(cell) - 1))
    return [pair for pair in pairs if shapes.repels(stability[pair])]


def _regions(data: Any, inputs: int) -> picture.Regions:
    ticks, indices = zip(*(np.unique(column, return_inverse=True)
                           for column in columns.points_of(data).T[:inputs]))
    grid = np.zeros([len(along) for along in ticks], dtype=int)
    grid[indices] = columns.values_of(data.GetPointData().GetArray(palettes.OUTCOME))
    key = legend.key(legend.shared_table())
    return picture.Regions(list(ticks), grid, {value: colour for value, (_, colour) in key.items()})


def _cell_colours(display: Proxy, mesh: shapes.Mesh) -> Array:
    association, name = display.ColorArrayName[:]
    attributes = mesh.grid.GetCellData() if association == "CELLS" else mesh.grid.GetPointData()
    if not name or not attributes.HasArray(name):
        solid = display.AmbientColor if display.Ambient > display.Diffuse else display.DiffuseColor
        return np.tile(solid[:], (len(mesh.cells), 1))
    table = display.LookupTable.GetClientSideObject()
    by_value = 1  # VTK_COLOR_MODE_MAP_SCALARS
    mapped = table.MapScalars(attributes.GetArray(name), by_value, -1)
    colours = columns.values_of(mapped)[:, :3] / 255
    return colours if association == "CELLS" else colours[[cell[0] for cell in mesh.cells]]


def chart_of(view: Proxy) -> picture.Chart:
    axes = []
    for side in ("BottomAxis", "LeftAxis"):
        limits = getattr(view, f"{side}RangeMinimum"), getattr(view, f"{side}RangeMaximum")
        logarithmic = bool(getattr(view, f"{side}LogScale")) and min(limits) > 0
        axes.append(picture.Axis(
            _words(view, f"{side}Title", getattr(view, f"{side}Title"), style.CAPTION_SIZE),
            _words(view, f"{side}Label", "", style.LABEL_SIZE), limits,
            style.ticks(*sorted(limits)), logarithmic))
    series = [one for display in view.Representations
              if display.Visibility and compat.has(display, "SeriesLineThickness")
              for one in _series(display)]
    title: Optional[Words] = None
    if view.ChartTitle:
        title = _words(view, "ChartTitle", view.ChartTitle, style.CAPTION_SIZE)
    labels = _words(view, "Legend", "", style.CAPTION_SIZE) if view.ShowLegend else None
    return picture.Chart(axes, [one for one in series if isinstance(one, picture.Curve)], title,
                         labels, list(_notes(view, [0, 0, 1, 1])),
                         [one for one in series if isinstance(one, picture.Band)])


def _series(display: Proxy) -> Iterator[Union[picture.Curve, picture.Band]]:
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
    across = None if display.UseIndexForXAxis else table.GetColumnByName(display.XArrayName[0])
    x = columns.values_of(across) if across else np.arange(table.GetNumberOfRows())
    for name in display.SeriesVisibility:
        if column := table.GetColumnByName(name):
            label = words.printable(labels.get(name, name))
            yield picture.Curve(name, style.FORMULAS.get(label, label), x,
                                columns.values_of(column), colours.get(name),
                                float(widths.get(name, 2)), DASHES[dashes.get(name, "1")],
                                MARKERS[markers.get(name, "0")])
        elif all(edges := [table.GetColumnByName(f"{end}({name})") for end in ("min", "max")]):
            yield picture.Band(f"band-{name}", x, columns.values_of(edges[0]),
                               columns.values_of(edges[1]), colours.get(name))
