"""The look that the ParaView views and the vector drawing share. Sizes are in pixels.

Outcome colours are absent: they come from the colour table that the plugin registers.
"""
from dataclasses import dataclass
from typing import Optional

from matplotlib import get_data_path
from matplotlib.ticker import MaxNLocator

Colour = tuple[float, float, float]

WHITE = (1.0, 1.0, 1.0)
INK = (0.1, 0.1, 0.1)
SLATE = (0.35, 0.38, 0.45)
FRAME = (0.15, 0.15, 0.15)

LABEL_SIZE = 16
TITLE_SIZE = 24
CAPTION_SIZE = 19

WEIGHT_TITLES = ("$w_1$", "$w_2$", "$w_3$")
NO_MODEL = "Nothing to draw: see the error message"

# Column, label and colour. None of these is an outcome's colour.
SERIES = (
    ("w1", WEIGHT_TITLES[0], (0.48, 0.23, 0.68)),
    ("w2", WEIGHT_TITLES[1], (0.0, 0.53, 0.55)),
    ("w3", WEIGHT_TITLES[2], (0.45, 0.33, 0.10)),
    ("Theta", r"$\theta$", (0.62, 0.62, 0.62)),
)


@dataclass(frozen=True)
class Layer:
    """A layer with no colour of its own is coloured by outcome. `size` is a width or diameter."""

    size: float = 1.0
    colour: Optional[Colour] = None
    opacity: float = 1.0
    opacity_in_cube: float = 1.0
    marker: Optional[str] = None
    # Whether light shows the shape of its surfaces in the cube.
    shaded: bool = False


# From back to front.
LAYERS = {
    "basins": Layer(opacity=0.14, opacity_in_cube=0.14),
    "patterns": Layer(5.5, SLATE, 0.6, 0.6, "filled"),
    "grid": Layer(1.5, None, 0.38, 0.38),
    "guides": Layer(1.2, SLATE, 0.85, 0.05, shaded=True),
    # The guides include these, but in the cube are too faint for lines to show.
    "eigenvectors": Layer(1.2, SLATE, 0.0, 0.85),
    "separatrices": Layer(1.6, INK, 1.0, 0.05),
    "continua": Layer(4.4, INK),
    # Drawn over the continua that repel, this leaves them hollow, like an unstable point.
    "repelling": Layer(2.4, WHITE),
    "path": Layer(4.0),
    "start": Layer(17.0, marker="open"),
    "end": Layer(19.0, marker="filled"),
    "neutral": Layer(11.0, INK, marker="dotted"),
    "unstable": Layer(11.0, INK, marker="open"),
    "saddle": Layer(11.0, INK, marker="half"),
    "stable": Layer(11.0, INK, marker="filled"),
}

# In the order of the values of the array Stability.
STABILITIES = ("stable", "saddle", "unstable", "neutral")
MARKER_SYMBOLS = {"filled": "●", "half": "◐", "open": "○", "dotted": "◉"}


def font_file() -> str:
    """matplotlib's font, which formulas and vector pages have anyway. VTK's own has no Greek."""
    return f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf"


def font_sizes(view_width: float, full_width: float) -> tuple[int, int, int]:
    """The sizes of labels, captions and titles, which shrink in a narrow view."""
    share = min(max(view_width / full_width, 0.7), 1.0)
    return round(share * LABEL_SIZE), round(share * CAPTION_SIZE), round(share * TITLE_SIZE)


def ticks(low: float, high: float, sparse: bool = False) -> list[float]:
    """Round numbers within a range. The edges of a cube have room for few."""
    slack = 1e-9 * (high - low)
    candidates = MaxNLocator(nbins=4 if sparse else 7, steps=[1, 2, 5, 10]).tick_values(low, high)
    return [min(max(float(f"{value:.12g}"), low), high)
            for value in candidates if low - slack <= value <= high + slack]
