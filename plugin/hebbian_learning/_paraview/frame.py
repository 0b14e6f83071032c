"""Fits the view of weight space to the model: its camera, its axes and the room round them."""
import math
import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._common import arguments, captions, style
from .._pictures import empty_axes
from . import axes, density, fonts, legend, placement, scene, words
from .scene import Model, Proxy

# Room round the frame, in heights of a tick label.
LEFT, RIGHT, BELOW, ABOVE = 6.6, 10.5, 5.1, 1.6
# The part of the room below, in pixels, that Axes Grid takes however small the letters are.
TITLE_OFFSET = 33.6
CAPTION_LINE, LEGEND_ROW = 1.5, 1.6
CAPTION_LETTER, LEGEND_LETTER, LEGEND_SWATCH = 0.72, 0.55, 3.8
TITLE_LETTER = 0.8
FULL_WIDTH = 700
# A text has its background only while it has a border.
BOXED = dict(ShowBorder="Always", BackgroundColor=[*style.WHITE, 1], BorderColor=style.FRAME,
             BorderThickness=2, Padding=4)
UNBOXED = dict(ShowBorder="Never", Padding=1)
NOTICE = "hebbian_notice"


@dataclass(frozen=True)
class Box:
    """Where the frame lies in the view, in pixels."""

    left: float
    bottom: float
    width: float
    height: float
    view_width: float
    view_height: float
    em: int

    @property
    def beside(self) -> float:
        """Where the legends begin."""
        return self.left + self.width + 1.3 * self.em

    def share(self, x: float, y: float) -> list[float]:
        return [x / self.view_width, y / self.view_height]


def fit(view: Proxy, model: Model) -> None:
    parts, model = scene.parts(view), legend.model_of_figure(view, model)
    box = fit_plane(view, model)
    placement.fit(view, model)
    if "key" in parts:
        words.write(parts["key"], words.key_lines(parts, model))
        scene.suggest(parts["key"], Position=box.share(box.beside, box.bottom))
    if notice := _error_in_layers(parts) or vars(view.SMProxy).get(NOTICE):
        announce(view, notice)


def _error_in_layers(parts: dict[str, Proxy]) -> str:
    """A layer can be refused, as for its size, when the path is not."""
    for role, display in parts.items():
        if role in style.LAYERS and display.Visibility:
            carried = display.Input.GetDataInformation().GetFieldDataInformation()
            if carried.GetArrayInformation(arguments.FAILED):
                return scene.error_of(scene.source_of(display))
    return ""


def fit_plane(view: Proxy, model: Model, sparse: bool = False) -> Box:
    """The frame, its axes and the legend of outcomes."""
    labels = legend.labels([model])
    box = place(view, model, max(len(labels.get(value, "")) for value in model.outcomes))
    axes.fit(view, empty_axes.weight_axes(model, sparse), FULL_WIDTH, model.stretch)
    if bar := scene.parts(view).get("legend"):
        legend.show_only(bar.LookupTable, labels, model.outcomes)
        fit_legend(view, bar, box.em, len(model.outcomes), box.beside, box.bottom + box.height)
    return box


def place(view: Proxy, model: Model, legend_columns: int) -> Box:
    """Puts the window in the view, under its caption and with room for a legend beside it."""
    parts = scene.parts(view)
    em = _fit_fonts(view, parts)
    # A taller caption narrows the frame, and so starts further right.
    indent = _box(view, model, em, 2, legend_columns).left
    lines = []
    if "caption" in parts:
        lines = fonts.make_legible(view, parts["caption"], captions.caption_lines(
            model, (density.size(view)[0] - indent) / (CAPTION_LETTER * em)))
    box = _box(view, model, em, len(lines), legend_columns)
    _fit_camera(view, model, box)
    scene.remember(view, "Frame",
                   box.share(box.left, box.bottom) + box.share(box.width, box.height))
    if "caption" in parts:
        words.write(parts["caption"], lines)
        scene.suggest(parts["caption"], **UNBOXED,
                      Position=box.share(box.left, box.bottom + box.height + 0.9 * em))
    return box


def fit_legend(view: Proxy, bar: Proxy, em: int, rows: int, left: float, top: float) -> float:
    """Hangs a legend of categories from a place, in pixels, and gives the height of its foot."""
    width, height = density.size(view)
    length = min(LEGEND_ROW * em * rows, 0.6 * height)
    foot = top - LEGEND_ROW * em - length
    scene.suggest(bar, TitleFontSize=em, LabelFontSize=em, ScalarBarThickness=em,
                  ScalarBarLength=length / height, Position=[left / width, foot / height])
    fonts.fit(view, [bar])
    return foot


def notify(view: Proxy, text: str = "") -> None:
    """The text stands in for the caption until this is called again. No state file keeps it."""
    vars(view.SMProxy)[NOTICE] = text


def announce(view: Proxy, text: str) -> None:
    """Puts a message in the caption's place, and lets it run down over the frame."""
    if caption := scene.parts(view).get("caption"):
        (width, height), em = density.size(view), _fit_fonts(view, scene.parts(view))
        columns = max(int(width / em / CAPTION_LETTER) - 3, 20)
        lines = textwrap.wrap(captions.printable(text), columns)
        words.write(caption, fonts.make_legible(view, caption, lines))
        scene.suggest(caption, **BOXED, Position=[
            em / width, max(1 - (CAPTION_LINE * len(lines) + 0.5) * em / height, 0)])


def _fit_fonts(view: Proxy, parts: dict[str, Proxy]) -> int:
    label, caption, _ = fonts.sizes(view, FULL_WIDTH)
    sizes = {"caption": dict(FontSize=caption), "key": dict(FontSize=label - 1)}
    for role in sizes.keys() & parts.keys():
        scene.suggest(parts[role], **sizes[role])
    fonts.fit(view, [parts.get("key")])
    return label


def _spans(model: Model) -> list[float]:
    """The width and height that the window covers on screen, in units of weight."""
    sides = [high - low for low, high in model.stretched.window]
    return sides if len(sides) == 2 else [0.84 * math.hypot(*sides)] * 2


def _box(view: Proxy, model: Model, em: int, caption_height: int, legend_columns: int) -> Box:
    view_width, view_height = density.size(view)
    above = ABOVE + CAPTION_LINE * caption_height
    right = max(RIGHT, LEGEND_SWATCH + LEGEND_LETTER * legend_columns)
    # The upright axis has its title level, and the user's may be long.
    left = LEFT + TITLE_LETTER * max([0, *(len(name) - 2 for name in model.weights[-1:])])
    below = max(BELOW * em, 3 * em + TITLE_OFFSET)
    room_x = max(view_width - (left + right) * em, 0.3 * view_width)
    room_y = max(view_height - below - above * em, 0.3 * view_height)
    span_x, span_y = _spans(model)
    zoom = min(room_x / span_x, room_y / span_y)
    width, height = zoom * span_x, zoom * span_y
    x, y = scene.recall(view, "Nudge") or (0, 0)
    return Box(x + min(left * em, view_width / 2) + (room_x - width) / 2,
               y + below + (room_y - height) / 2,
               width, height, view_width, view_height, em)


def _fit_camera(view: Proxy, model: Model, box: Box) -> None:
    flat = model.flat
    centre = np.mean(_bounds(model), axis=1)
    towards = np.array((0.0, 0.0, 1.0) if flat else style.CAMERA_DIRECTION)
    up = np.array((0.0, 1.0, 0.0) if flat else (0.0, 0.0, 1.0))
    right = np.cross(up, towards) / np.linalg.norm(np.cross(up, towards))
    up = np.cross(towards, right) / np.linalg.norm(towards)

    per_pixel = _spans(model)[0] / box.width
    focus = centre + per_pixel * (
        right * (box.view_width / 2 - box.left - box.width / 2)
        + up * (box.view_height / 2 - box.bottom - box.height / 2))
    camera: dict[str, Any] = dict(
        CameraFocalPoint=focus.tolist(), CameraViewUp=up.tolist(), CenterOfRotation=centre.tolist(),
        CameraPosition=(focus + 4 * max(_spans(model)) * towards).tolist(),
        CameraParallelScale=per_pixel * box.view_height / 2)
    # The user's pan and zoom last until the window itself changes.
    if scene.remember(view, "Window", model.window):
        view.InteractionMode = "2D" if flat else "3D"
        scene.impose(view, **camera)
    else:
        scene.suggest(view, **camera)


def _bounds(model: Model) -> list[tuple[float, float]]:
    return [*model.stretched.window, (0.0, 0.0)][:3]
