"""The settings that a figure chooses to suit its model."""
import math
from typing import Any, Sequence

import numpy as np

from . import captions, definitions
from .model import Model

Range = tuple[float, float]

# These two go by the number of inputs.
GRID_RESOLUTIONS = {2: 11, 3: 5}
ARROWS_PER_AXIS = {2: 16, 3: 6}
# Below this share of the greatest speed there is no direction, and so no arrow.
SLOWEST_ARROW = 1e-9
MOST_PRESENTATIONS = 10_000
MOST_STEPS = 10_000
LEGEND_MARGIN = 22
# The filters below a flow field compute from its model, and never look at its grid.
SMALLEST_GRID = {"Resolution": 2}


def learning_rate(time_step: float, tau: float) -> float:
    """Large inputs need a small rate, as they need a small time step."""
    return float(f"{min(0.1 * time_step / tau, 0.01):.2g}")


def presentations(duration: float, rate: float, tau: float) -> int:
    """As many as make online runs last as long as the path."""
    return round(min(max(duration / (rate * tau), 1), MOST_PRESENTATIONS))


def steps_through(model: Model, time_step: float) -> int:
    """As many as usual, or enough to see the effect of a schedule's last change."""
    steps = int(definitions.of("HebbianTrajectories")["NumberOfSteps"].defaults[0])
    last = max(model.changes, default=0) / time_step
    return steps if last < steps else math.ceil(min(1.5 * last, MOST_STEPS))


def change_marks(changes: dict[float, str], limits: Sequence[float],
                 columns: float) -> list[tuple[float, str]]:
    """The time and the words of each change in sight, on a chart that is so many letters wide."""
    low, high = limits
    times = [time for time in changes if low < time < high]
    # Words are centred on their line, and may overhang the frame a little.
    overhang = 2 * (high - low) / columns
    gaps = np.diff([2 * (low - overhang) - min(times, default=0), *times,
                    2 * (high + overhang) - max(times, default=0)])
    marks = []
    for time, gap in zip(times, np.minimum(gaps[:-1], gaps[1:])):
        room = int(gap / (high - low) * columns) - 1
        text = captions.printable(changes[time])
        text = text if len(text) <= room else "…" + text[1 - room:] if room > 4 else ""
        marks.append((time, captions.verbatim(text)))
    return marks


def arrow_grid(extent: Sequence[int]) -> tuple[int, list[int]]:
    """The stride and the extent of a few of the field's own points, clear of the bounds."""
    steps = extent[1::2]
    count = ARROWS_PER_AXIS[3 if steps[2] else 2]
    stride = max(round(steps[0] / count), 1)
    margin = max(steps[0] - stride * (min(count, steps[0] // stride) - 1), 0) // 2
    return stride, [end for last in steps for end in ((margin, last - margin) if last else (0, 0))]


def arrow_length(extent: Sequence[int], model: Model) -> float:
    gap = arrow_grid(extent)[0] / max(extent[1], 1)
    return 0.6 * gap * min(high - low for low, high in model.stretched.window)


def pattern_placement(bounds: Sequence[float], model: Model) -> tuple[float, list[float]]:
    """A scale and an offset that fit the cloud in the window and keep its directions."""
    window = np.array(model.window)
    cloud = np.reshape(bounds, (3, 2))[:len(window)]

    def largest_scale(origin: Any) -> float:
        room = (window - origin[:, None]) * [-1, 1]
        reach = cloud * [-1, 1]
        return float(np.min(room[reach > 0] / reach[reach > 0], initial=np.inf)
                     if np.all(room >= 0) else 0)

    origin = np.zeros(len(window))
    if largest_scale(origin) <= 0:
        origin = window.mean(axis=1)
    scale = largest_scale(origin)
    return (float(f"{0.92 * scale:.2g}") if math.isfinite(scale) else 1.0,
            [*origin.tolist(), 0.0][:3])


def chart_ranges(times: list[float], weights: list[float], entries: int, letter: float,
                 height: float) -> tuple[Range, Range]:
    """Axes that hold zero and these values, with room above for a legend of so many entries.

    The size of its letters and the chart's height are in pixels.
    """
    legend = 1.4 * letter * entries + LEGEND_MARGIN
    above = legend / max(height - 4 * letter - legend, legend)
    return _padded([0.0, *times], 0.0, 0.02), _padded([0.0, *weights], 0.06, above)


def _padded(values: list[float], below: float, above: float) -> Range:
    span = max(values) - min(values) or 1.0
    return min(values) - below * span, min(values) + (1 + above) * span
