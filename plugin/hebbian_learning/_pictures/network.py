"""What a network or a cortex has learnt, beside the way that it got there."""
import math
from dataclasses import replace
from itertools import cycle
from typing import Any, Optional, Sequence

import numpy as np
from matplotlib import cm
from vtkmodules.vtkFiltersCore import vtkCellCenters

from .._common import captions, choices, columns, palettes, style
from .._common.model import Model
from .._common.outputs import Outputs
from .._common.palettes import Colour
from . import empty_axes, marks, phase_plane, picture
from .picture import Array, Words

NETWORK, CORTEX = KINDS = ("HebbianNetwork", "HebbianCortex")
# The array that each shows in colours of either sign.
SIGNED = {NETWORK: ("CELLS", "Weight"), CORTEX: ("POINTS", "Dominance")}
MOST_CURVES, MOST_LABELS, MOST_PATCHES = 64, 4, 64
# Past these, a cell is too small to hold its input's name.
MOST_NAMED_CELLS, MOST_LETTERS = 7, 14
MOST_LISTED = 25
CURVE_WIDTH = 2.5
SHARE_TITLE = "alignment"


def column(source: Outputs) -> picture.Column:
    if source.kind == CORTEX:
        return [signed(source), cell_paths(source)]
    return [signed(source), curves(source)]


def signed(source: Outputs, colours: Sequence[Colour] = palettes.SIGNED,
           limits: Optional[Sequence[float]] = None) -> picture.Plane:
    """A network's tiles, or the map of a cortex."""
    image, (association, name) = source.fetch(0), SIGNED[source.kind]
    values = marks.grid_of(_centres(image) if association == "CELLS" else image, 2, name)[1].T
    largest = columns.field_values(image, "HebbianLargest")[0] or 1.0
    low, high = limits or (-largest, largest)
    plane = _plane_of(picture.Cells(values, colours, (low, high), Words(name.lower())))
    lines = captions.wrapped(columns.field_values(image, "HebbianCaption"),
                             empty_axes.CAPTION_COLUMNS)
    if source.kind == NETWORK and max(values.shape) <= MOST_NAMED_CELLS:
        plane.notes = _input_names(values, largest, source.port("Weights"))
    else:
        lines += input_lines(source, empty_axes.CAPTION_COLUMNS)
    plane.caption = empty_axes.heading(lines)
    return plane


def input_lines(network: Outputs, letters: float) -> list[str]:
    """The names in a tile, a line for each row. Pixels and many inputs go unnamed."""
    names = [] if network.kind == CORTEX else columns.values_of(
        network.port("Weights").GetColumnByName("Input")).tolist()
    if not 0 < len(names) <= MOST_LISTED or names[0] == "r1c1":
        return []
    weights = marks.grid_of(_centres(network.fetch(0)), 2, "Weight")[1].T
    across = _tile_width(weights)
    return captions.wrapped(["Inputs in a tile, row by row:", *(
        ", ".join(names[first:first + across]) for first in range(0, len(names), across))], letters)


def _centres(image: Any) -> Any:
    centres = vtkCellCenters()
    centres.SetInputData(image)
    centres.Update()
    return centres.GetOutput()


def _tile_width(values: Array) -> int:
    """The first tile lies at the upper left, and ends at a gap."""
    return int(np.argmax(np.isnan([*values[-1], np.nan]))) or 1


def patches(source: Outputs) -> picture.Column:
    """The first few rows of a table of patches, as tiles."""
    table, side = source.fetch(0), source.get("PatchSize")
    rows = np.transpose([columns.values_of(table.GetColumn(index))[:MOST_PATCHES]
                         for index in range(side * side)])
    across = math.ceil(math.sqrt(len(rows)))
    tiles = np.full((math.ceil(len(rows) / across) * across, side + 1, side + 1), np.nan)
    tiles[:len(rows), :side, :side] = rows.reshape(-1, side, side)
    sheet = np.block([list(row) for row in tiles.reshape(-1, across, side + 1, side + 1)])
    largest = float(np.abs(rows[np.isfinite(rows)]).max(initial=0)) or 1.0
    return [_plane_of(picture.Cells(sheet[-2::-1, :-1], palettes.SIGNED, (-largest, largest),
                                    Words("value")))]


def _plane_of(cells: picture.Cells) -> picture.Plane:
    height, width = cells.values.shape
    # A ring has one row, which is drawn as a band.
    axes = [empty_axes.axis("", (0, side)) for side in (width, max(height, width / 8))]
    return picture.Plane(axes, [picture.Layer("signed", cells, 1.0, 0)], is_framed=False)


def _input_names(values: Array, largest: float, weights: Any) -> list[picture.Note]:
    """Each in its cell of the first tile, which lies at the upper left."""
    height, width = values.shape
    across = _tile_width(values)
    names = columns.values_of(weights.GetColumnByName("Input"))
    longest = np.clip(max(map(len, names)), 1, MOST_LETTERS)
    notes = []
    for index, name in enumerate(names):
        down, right = divmod(index, across)
        text = name if len(name) <= MOST_LETTERS else name[:MOST_LETTERS - 1] + "…"
        is_dark = abs(values[-1 - down % height, right]) > 0.6 * largest
        words = replace(empty_axes.heading([captions.printable(text)]),
                        size=min(style.LABEL_SIZE, 680 / (max(width, height) * longest)),
                        colour=style.WHITE if is_dark else style.INK)
        notes.append(picture.Note(words, ((right + 0.5) / width, 1 - (down + 0.5) / height),
                                  (0.5, 0.5)))
    return notes


def curves(network: Outputs, times: Sequence[float] = ()) -> picture.Chart:
    """The learning curves. `times` are those of a whole movie, whose axes keep still."""
    series = network.port("Time Series")
    table, changes = columns.table_columns(series), changes_of(series)
    # A rule with variables need seek no eigenvector, and they tell more.
    own, neurons = columns.field_values(series, "HebbianCurves"), network.get("NumberOfNeurons")
    quantities = [name[:-1] for name in own[:len(own) // neurons]]
    shown, title = _variables(quantities, neurons) if own else (
        [*_series_of("Alignment", neurons), ("VarianceExplained", "variance explained", style.INK)],
        SHARE_TITLE)
    drawn = [picture.Curve(name, label, table["Time"], table[name], colour, CURVE_WIDTH)
             for name, label, colour in shown if name in table]

    times = times or table["Time"].tolist()
    # The samples are spread evenly on one scale or the other.
    is_logarithmic = not changes and len(times) > 2 and times[1] * len(times) < times[-1] / 2
    heights = ([limit for curve in drawn for limit in columns.finite_range(curve.y)]
               if own else [1.0])
    _, up = choices.chart_ranges([], heights, 2, style.CAPTION_SIZE, style.FIGURE_PIXELS[1])
    chart = empty_axes.chart(("time", title),
                             ((times[1] if is_logarithmic else 0.0, 1.02 * times[-1] or 1.0), up))
    chart.curves, chart.axes[0].logarithmic = drawn, is_logarithmic
    chart.marks = choices.change_marks(changes, chart.axes[0].limits, phase_plane.CHART_COLUMNS)
    if not own:
        chart.axes[1].ticks = style.ticks(0, 1)
    return chart


def changes_of(series: Any) -> dict[float, str]:
    return dict(zip(columns.field_values(series, "HebbianChangeTimes"),
                    columns.field_values(series, "HebbianChanges")))


def _variables(quantities: list[str], neurons: int) -> tuple[list[tuple[str, str, Colour]], str]:
    """The curves and their axis's title. Colours tell neurons apart only for a lone quantity."""
    words = ["threshold" if name == "Theta" else captions.verbatim(name.removesuffix("_"))
             for name in quantities]
    if len(quantities) == 1:
        return _series_of(quantities[0], neurons), words[0]
    every: list[tuple[str, str, Colour]] = [
        (f"{name}{k}", word * (k == 1), colour) for k in range(1, neurons + 1)
        for name, word, colour in zip(quantities, words, cycle(style.CURVE_COLOURS))]
    return every[:MOST_CURVES], "value"


def _series_of(quantity: str, neurons: int) -> list[tuple[str, str, Colour]]:
    """Among many neurons, the legend names only the two ends of the run of colours."""
    count = min(neurons, MOST_CURVES)
    colours = cm.ScalarMappable(cmap="viridis").cmap(np.linspace(0.25, 0.9, count))[:, :3].tolist()
    return [(f"{quantity}{k}", f"neuron {k}" * (count <= MOST_LABELS or k in (1, count)),
             tuple(colour)) for k, colour in enumerate(colours, 1)]


def widened(model: Model, bounds: Sequence[float]) -> Model:
    """Coupling can drive a cell beyond the window of a lone one."""
    return replace(model, window=[(min(low, first), max(high, last)) for (low, high), first, last
                                  in zip(model.window, bounds[::2], bounds[1::2])])


def cell_paths(cortex: Outputs) -> picture.Plane:
    paths = cortex.port("Trajectories")
    model = widened(Model.of(paths), paths.GetBounds())
    plane = replace(empty_axes.plane(model), caption=None)
    plane.layers += marks.layers("paths", paths, phase_plane.look_of("paths", model), 2)
    return plane
