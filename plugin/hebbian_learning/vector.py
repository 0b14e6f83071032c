"""Redraws a figure's views with matplotlib, because a render view exports only bitmaps.

Data, colours, widths and words all come from the views, so the user's changes carry over.
"""
import math
from pathlib import Path
from typing import Any, Optional

import numpy as np

from matplotlib import figure, style as matplotlib_style
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.offsetbox import AnchoredText
from matplotlib.patches import Patch
from matplotlib.transforms import Bbox, TransformedBbox
from mpl_toolkits.mplot3d.art3d import Line3DCollection, Poly3DCollection
from paraview import servermanager
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkAppendFilter

from . import outcomes, scene, style, words
from .scene import Proxy

Axes = Any
Array = Any

POINTS_PER_PIXEL = 0.6
MOST_DOTS = 5000
# Inches.
FIGURE_SIZE = (11.5, 4.3)
COLUMN_SIZE = (4.9, 6.2)
SETTINGS = {
    "font.size": style.LABEL_SIZE * POINTS_PER_PIXEL,
    "axes.edgecolor": style.FRAME,
    "axes.labelsize": style.TITLE_SIZE * POINTS_PER_PIXEL,
    "legend.frameon": False,
    "lines.solid_capstyle": "round",
    # Text stays text, which journals require and editors can change.
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
}


def save(columns: list[tuple[Proxy, Optional[Proxy]]], path: Path) -> None:
    """Each column is a view of weight space and its view against time."""
    single = len(columns) == 1
    with matplotlib_style.context(["default", SETTINGS]):
        page = figure.Figure(
            FIGURE_SIZE if single else (COLUMN_SIZE[0] * len(columns), COLUMN_SIZE[1]))
        cells = (page.add_gridspec(1, 2, width_ratios=(1, 0.95), wspace=0.85) if single else
                 page.add_gridspec(2, len(columns), height_ratios=(1, 0.6), wspace=0.85,
                                   hspace=0.3))
        for index, (plane_view, time_view) in enumerate(columns):
            plane_view.StillRender()
            _draw_plane(page, cells[index], plane_view)
            if time_view:
                _draw_chart(page.add_subplot(cells[len(columns) + index]), time_view)
        page.savefig(path, bbox_inches="tight", pad_inches=0.2)


def _fetch(display: Proxy) -> Any:
    return servermanager.Fetch(scene.source_of(display), idx=display.Input.Port)


def _values(array: Any) -> Array:
    return vtk_to_numpy(array)


def _draw_plane(page: Any, cell: Any, view: Proxy) -> None:
    window = scene.recall(view, "Window")
    if len(window) == 2:
        axes = page.add_subplot(cell, aspect="equal")
    else:
        x, y, z = view.GetActiveCamera().GetViewPlaneNormal()
        axes = page.add_subplot(cell, projection="3d", proj_type="ortho", computed_zorder=False,
                                elev=math.degrees(math.asin(z)),
                                azim=math.degrees(math.atan2(y, x)))
        axes.set_box_aspect([high - low for low, high in window])
        axes.grid(False)
        for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
            axis.set_rotate_label(False)
            axis.pane.set(facecolor="none", edgecolor=style.FRAME, alpha=None, linewidth=0.5)

    depths = {role: depth for depth, role in enumerate(style.LAYERS)}
    for display in view.Representations:
        if display.GetProperty("LineWidth") and display.Visibility and display.Opacity:
            # What the user has added lies just behind the thick path.
            depth = depths.get(scene.role_of(display) or "", depths["path"] - 0.5)
            _draw_layer(axes, display, window, depth)

    for name, title, (low, high) in zip("xyz", style.WEIGHT_TITLES, window):
        axes.set(**{f"{name}label": title})
        _scale_axis(axes, name, low, high, sparse=len(window) == 3)
    axes.yaxis.label.set(rotation=0, verticalalignment="center", horizontalalignment="right")
    # Paths run along the bounds, and must not vanish under the frame.
    axes.spines[:].set_zorder(1)
    _draw_words(axes, scene.parts(view), beside=1.02 if len(window) == 2 else 1.2)


def _scale_axis(axes: Axes, name: str, low: float, high: float, sparse: bool = False) -> None:
    axes.set(**{f"{name}ticks": style.ticks(low, high, sparse)})
    axes.set(**{f"{name}lim": (low, high)})
    getattr(axes, f"{name}axis").set_major_formatter(
        lambda value, _: f"{value:g}".replace("-", "−"))


def _draw_words(axes: Axes, parts: dict[str, Proxy], beside: float) -> None:
    shown = {role: display for role, display in parts.items() if display.Visibility}
    if "caption" in shown:
        axes.set_title(words.text_of(shown["caption"]), loc="left", parse_math=False,
                       pad=10, fontsize=style.CAPTION_SIZE * POINTS_PER_PIXEL, gid="caption")
    if "key" in shown:
        axes.add_artist(AnchoredText(
            words.text_of(shown["key"]), "lower left", frameon=False, borderpad=0,
            prop={"parse_math": False, "linespacing": 1.5},
            bbox_to_anchor=(beside, 0), bbox_transform=axes.transAxes))
    if "legend" in shown:
        table = shown["legend"].LookupTable
        entries = [Patch(color=colour, label=label)
                   for value, (label, colour) in scene.outcome_key(table).items()
                   if str(value) in table.ActiveAnnotatedValues]
        legend = axes.legend(handles=entries, title=shown["legend"].Title, alignment="left",
                             loc="upper left", bbox_to_anchor=(beside, 1), borderaxespad=0,
                             handlelength=1)
        for text in (legend.get_title(), *legend.get_texts()):
            text.set_parse_math(False)


def _draw_layer(axes: Axes, display: Proxy, window: Array, depth: float) -> None:
    # One data type for images, lines and vertices alike.
    converter = vtkAppendFilter()
    converter.SetInputData(_fetch(display))
    converter.Update()
    data = converter.GetOutput()
    if data.GetNumberOfCells() == 0:
        return
    points = _values(data.GetPoints().GetData()) * display.Scale[:]
    points = (points + scene.offset_of(display))[:, :len(window)]
    role = scene.role_of(display)
    common = dict(alpha=display.Opacity, zorder=2 + depth, gid=role)
    if role == "basins":
        _draw_basins(axes, display, points, _values(data.GetPointData().GetArray(outcomes.ARRAY)),
                     common)
        return

    cells = np.split(_values(data.GetCells().GetConnectivityArray()),
                     _values(data.GetCells().GetOffsetsArray())[1:-1])
    dimensions = _cell_dimensions(data)
    colours = _cell_colours(display, data, cells)
    for dimension in (1, 2):
        chosen = np.flatnonzero(dimensions == dimension)
        if len(chosen):
            _draw_cells(axes, dimension, [points[cells[i]] for i in chosen], colours[chosen],
                        display.LineWidth * POINTS_PER_PIXEL, common)

    layer = style.LAYERS.get(role or "", style.Layer(marker="filled"))
    vertices = np.flatnonzero(dimensions == 0)
    if layer.marker and len(vertices):
        places = points[np.concatenate([cells[i] for i in vertices])]
        tints = np.repeat(colours[vertices], [len(cells[i]) for i in vertices], axis=0)
        stride = math.ceil(len(places) / MOST_DOTS)
        _draw_markers(axes, layer.marker, places[::stride], tints[::stride], window,
                      display.PointSize * POINTS_PER_PIXEL, common)


def _cell_dimensions(data: Any) -> Array:
    kinds = [data.GetCellType(i) for i in range(data.GetNumberOfCells())]
    _, examples, index = np.unique(kinds, return_index=True, return_inverse=True)
    return np.array([data.GetCell(int(i)).GetCellDimension() for i in examples])[index]


def _cell_colours(display: Proxy, data: Any, cells: list[Array]) -> Array:
    association, name = display.ColorArrayName[:]
    attributes = data.GetCellData() if association == "CELLS" else data.GetPointData()
    if not name or not attributes.HasArray(name):
        return np.tile(display.DiffuseColor[:], (len(cells), 1))
    table = display.LookupTable.GetClientSideObject()
    by_value = 1  # VTK_COLOR_MODE_MAP_SCALARS
    colours = _values(table.MapScalars(attributes.GetArray(name), by_value, -1))[:, :3] / 255
    return colours if association == "CELLS" else colours[[cell[0] for cell in cells]]


def _draw_cells(axes: Axes, dimension: int, shapes: list[Array], colours: Array, width: float,
                common: dict[str, Any]) -> None:
    flat = shapes[0].shape[1] == 2
    if dimension == 1:
        # One stroke for each colour, so that faint paths stay faint where they run together.
        tints, tint_of = np.unique(colours, axis=0, return_inverse=True)
        gap = np.full_like(shapes[0][:1], np.nan)
        strokes = [np.concatenate([piece for i in np.flatnonzero(tint_of == tint)
                                   for piece in (gap, shapes[i])][1:])
                   for tint in range(len(tints))]
        collection = (LineCollection if flat else Line3DCollection)(
            strokes, colors=tints, linewidths=width, capstyle="round", **common)
    else:
        collection = (PolyCollection if flat else Poly3DCollection)(
            shapes, facecolors=colours, linewidths=0, **common)
    axes.add_collection(collection, autolim=False)
    if flat:
        # The margin keeps the full width of a line along the frame.
        collection.set_clip_box(TransformedBbox(Bbox.unit().padded(0.006), axes.transAxes))


def _draw_markers(axes: Axes, marker: str, places: Array, colours: Array, window: Array,
                  size: float, common: dict[str, Any]) -> None:
    # A marker on the frame is drawn whole, so those beyond it have to be left out.
    low, high = np.transpose(window)
    inside = np.all(np.abs(places - (low + high) / 2) <= 0.501 * (high - low), axis=1)
    rim = 0 if marker == "filled" else 0.17 * size
    for colour in np.unique(colours[inside], axis=0):
        where = places[inside & np.all(colours == colour, axis=1)].T
        look = dict(common, linestyle="", marker="o", color=colour, clip_on=False)
        axes.plot(*where, **look, markersize=size - rim, markeredgewidth=rim,
                  markerfacecolor=colour if marker in ("filled", "half") else "white",
                  markerfacecoloralt="white", fillstyle="left" if marker == "half" else "full")
        if marker == "dotted":
            axes.plot(*where, **look, markersize=0.38 * size, markeredgewidth=0)


def _draw_basins(axes: Axes, display: Proxy, points: Array, values: Array,
                 common: dict[str, Any]) -> None:
    """Fills the outline of each basin: on the plane, or on the three far walls of the cube."""
    ticks, indices = zip(*(np.unique(column, return_inverse=True) for column in points.T))
    grid = np.zeros([len(along) for along in ticks], dtype=int)
    grid[indices] = values
    key = scene.outcome_key(display.LookupTable)

    def fill(outcome: int, *arrays: Array, **where: Any) -> None:
        regions = axes.contourf(*arrays, levels=[0.5, 1.5], alpha=common["alpha"],
                                colors=[key.get(outcome, key[0])[1]], **where)
        for region in getattr(regions, "collections", [regions]):
            region.set(zorder=common["zorder"], gid=f"basin{outcome}")

    if grid.ndim == 2:
        for outcome in np.unique(grid):
            fill(outcome, *ticks, (grid == outcome).T)
        return
    azimuth, elevation = np.radians((axes.azim, axes.elev))
    for axis, towards in enumerate((np.cos(azimuth), np.sin(azimuth), np.sin(elevation))):
        far = 0 if towards > 0 else -1
        wall = grid.take(far, axis)
        for outcome in np.unique(wall):
            arrays = list(np.meshgrid(*(ticks[:axis] + ticks[axis + 1:]), indexing="ij"))
            arrays.insert(axis, (wall == outcome).astype(float))
            fill(outcome, *arrays, zdir="xyz"[axis], offset=ticks[axis][far])


def _draw_chart(axes: Axes, view: Proxy) -> None:
    for display in view.Representations:
        if display.Visibility and display.GetProperty("SeriesLineThickness"):
            _draw_series(axes, display)
    size = style.CAPTION_SIZE * POINTS_PER_PIXEL
    axes.set_xlabel(view.BottomAxisTitle, fontsize=size)
    axes.set_ylabel(view.LeftAxisTitle.strip(), fontsize=size)
    axes.spines[["top", "right"]].set_visible(False)
    _scale_axis(axes, "x", view.BottomAxisRangeMinimum, view.BottomAxisRangeMaximum)
    _scale_axis(axes, "y", view.LeftAxisRangeMinimum, view.LeftAxisRangeMaximum)
    axes.legend(loc="upper right", ncol=4, fontsize=size, handlelength=1.2, columnspacing=1,
                handletextpad=0.4, borderaxespad=0, borderpad=0)


def _draw_series(axes: Axes, display: Proxy) -> None:
    table = _fetch(display)
    labels = dict(zip(display.SeriesLabel[0::2], display.SeriesLabel[1::2]))
    widths = dict(zip(display.SeriesLineThickness[0::2], display.SeriesLineThickness[1::2]))
    colours = {name: [float(channel) for channel in colour]
               for name, *colour in np.reshape(display.SeriesColor[:], (-1, 4))}
    across = [] if display.UseIndexForXAxis else display.XArrayName[:]
    for name in display.SeriesVisibility:
        columns = [table.GetColumnByName(column) for column in (*across, name)]
        if all(columns):
            axes.plot(*map(_values, columns), label=labels.get(name, name), gid=name,
                      color=colours.get(name),
                      linewidth=float(widths.get(name, 2)) * POINTS_PER_PIXEL)
