"""The weight plane and its layers, beside the weights against time."""
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from vtkmodules.vtkCommonDataModel import vtkDataObject
from vtkmodules.vtkCommonTransforms import vtkTransform
from vtkmodules.vtkFiltersCore import vtkGlyph3D, vtkThreshold
from vtkmodules.vtkFiltersGeneral import vtkTransformFilter
from vtkmodules.vtkFiltersSources import vtkGlyphSource2D
from vtkmodules.vtkImagingCore import vtkExtractVOI

from .._common import captions, choices, columns, layer_specs, shapes, style
from .._common.model import Model
from . import colour_tables, empty_axes, marks, picture
from .picture import Array

Data = Any

CHART_COLUMNS = 50


def column(model: Model, layers: dict[str, Data], tables: dict[str, Data]) -> picture.Column:
    """The data sets and the tables go by their roles. With no tables there is no chart."""
    if model.has_time:
        model = model.with_outcomes_of(map(Model.carried_by, layers.values()))
    return [_plane(model, layers), *([_chart(model, tables)] if tables else [])]


def _plane(model: Model, shown: dict[str, Any]) -> picture.Plane:
    plane, cloud = empty_axes.plane(model), None
    for role, data in shown.items():
        look = look_of(role, model)
        if role == "patterns":
            scale, look.offset = cloud = choices.pattern_placement(data.GetBounds(), model)
            look.scale = [scale] * 3
        plane.layers += marks.layers(role, data, look, len(model.window))

    key = captions.fixed_point_lines(shapes.Mesh(shown["fixed"]), model) if "fixed" in shown else []
    cycles = None
    if "cycles" in shown and shown["cycles"].GetNumberOfCells():
        cycles = shown["cycles"].GetCellData().GetArray("Stability").GetRange()
    plane.key = empty_axes.key(key + captions.key_lines(model, shown, cycles, cloud))
    return plane


def look_of(role: str, model: Model) -> marks.Look:
    layer = style.LAYERS[role]
    association, array, table = layer_specs.colouring(role)
    return marks.Look(layer.opacity_in(model.flat), layer.width, layer.diameter,
                      layer.colour or style.INK, (association, "" if layer.colour else array),
                      partial(_colours, table))


def _colours(table: str, array: Any) -> Array:
    """With eight bits to a channel, as in ParaView's tables."""
    values, index = np.unique(columns.values_of(array), return_inverse=True)
    entries = colour_tables.TABLES[table].entries
    # Outcomes past the last colour are grey.
    colours = np.array([(entries.get(value) or entries[0])[1] for value in values])
    return np.floor(255 * colours + 0.5)[index] / 255


def _chart(model: Model, tables: dict[str, Any]) -> picture.Chart:
    chart = picture.Chart([], [])
    for role, table in tables.items():
        curves, width = layer_specs.curves(
            role, list(map(table.GetColumnName, range(table.GetNumberOfColumns()))), model)
        for curve in curves:
            marks.add_series(chart, table, "Time", *curve, width)
    heights = [*(curve.y for curve in chart.curves),
               *(edge for band in chart.bands for edge in (band.low, band.high))]
    ranges = choices.chart_ranges(
        [limit for curve in chart.curves for limit in columns.finite_range(curve.x)],
        [limit for values in heights for limit in columns.finite_range(values)],
        sum(bool(curve.label) for curve in chart.curves), style.CAPTION_SIZE,
        style.FIGURE_PIXELS[1])
    return replace(empty_axes.chart(layer_specs.chart_titles(model), ranges), curves=chart.curves,
                   bands=chart.bands,
                   marks=choices.change_marks(model.changes, ranges[0], CHART_COLUMNS))


def arrows(field: Data, model: Model) -> Data:
    samples, moving = vtkExtractVOI(), vtkThreshold()
    glyphs, arrow = vtkGlyph3D(), vtkGlyphSource2D()
    stride, extent = choices.arrow_grid(field.GetExtent())
    samples.SetInputData(field)
    samples.SetSampleRate(stride, stride, stride)
    samples.SetVOI(extent)
    moving.SetInputConnection(samples.GetOutputPort())
    moving.SetInputArrayToProcess(0, 0, 0, vtkDataObject.FIELD_ASSOCIATION_POINTS, "Speed")
    moving.SetThresholdFunction(moving.THRESHOLD_UPPER)
    moving.SetUpperThreshold(
        choices.SLOWEST_ARROW * field.GetPointData().GetArray("Speed").GetFiniteRange()[1])
    arrow.SetGlyphTypeToArrow()
    arrow.FilledOff()
    moving.Update()
    # The arrows have their shape in the frame as it is drawn.
    glyphs.SetInputData(_scaled(moving.GetOutput(), model.stretch))
    glyphs.SetSourceConnection(arrow.GetOutputPort())
    glyphs.SetInputArrayToProcess(1, 0, 0, vtkDataObject.FIELD_ASSOCIATION_POINTS, "Flow")
    glyphs.SetScaleModeToDataScalingOff()
    glyphs.SetScaleFactor(choices.arrow_length(field.GetExtent(), model))
    glyphs.Update()
    return _scaled(glyphs.GetOutput(), 1 / np.array(model.stretch))


def _scaled(data: Data, factors: Any) -> Data:
    scaling, scaled = vtkTransform(), vtkTransformFilter()
    scaling.Scale(*factors)
    scaled.SetTransform(scaling)
    scaled.SetInputData(data)
    scaled.Update()
    return scaled.GetOutput()
