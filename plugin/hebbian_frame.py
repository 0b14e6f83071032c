"""Fits the view of weight space to the model: camera, axes, legend, caption and layers."""
import math
import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np

import hebbian_scene as scene
import hebbian_style as style
from hebbian_scene import Model, Proxy

# Room round the frame, in heights of a tick label.
LEFT, RIGHT, BELOW, ABOVE = 6.0, 10.5, 4.6, 1.6
CAPTION_LINE, LEGEND_ROW = 1.5, 1.6
FULL_WIDTH = 700
# Oblique to (1, 1, 1), or the separatrix of correlated inputs would be seen edge on.
CAMERA_DIRECTION = (0.80, -0.46, 0.38)
# The bits of AxesToLabel for the lower and upper side in x, and in y.
SIDE_MASKS = ((1, 8), (2, 16))
# VTK reads "|" as the edge of a table's cell, and cannot escape it.
BAR = "\N{DIVIDES}"


@dataclass(frozen=True)
class Box:
    """Where the frame lies in the view, in pixels."""

    left: float
    bottom: float
    width: float
    height: float
    view_width: float
    view_height: float
    em: float

    def share(self, x: float, y: float) -> list[float]:
        return [x / self.view_width, y / self.view_height]


def fit(view: Proxy, model: Model) -> None:
    parts = scene.parts(view)
    em = _fit_fonts(view, parts)
    lines = caption_lines(model.caption, (view.ViewSize[0] / em - LEFT) / 0.62)
    box = _box(view, model, em, len(lines))
    _fit_camera(view, model, box)
    _fit_axes(view, model)
    _fit_layers(view, parts, model)

    beside, top = box.left + box.width + 1.3 * em, box.bottom + box.height
    _write(parts, "caption", lines, box.share(box.left, top + 0.9 * em))
    _write(parts, "key", key_lines(parts), box.share(beside, box.bottom))
    if "legend" in parts:
        length = min(LEGEND_ROW * em * len(model.outcomes), 0.7 * box.height)
        parts["legend"].LookupTable.ActiveAnnotatedValues = [str(v) for v in model.outcomes]
        scene.suggest(parts["legend"], ScalarBarLength=length / box.view_height,
                      Position=box.share(beside, top - 1.6 * em - length))


def report_no_model(view: Proxy) -> None:
    caption = scene.parts(view).get("caption")
    if caption:
        scene.suggest(caption.Input, Text=_verbatim([style.NO_MODEL]))


def caption_lines(caption: str, columns: float) -> list[str]:
    return textwrap.wrap(caption, max(int(columns), 20), max_lines=4, placeholder=" …")


def key_lines(parts: dict[str, Proxy]) -> list[str]:
    """Explains the symbols that the colour legend cannot."""
    shown = {role: display for role, display in parts.items() if display.Visibility}
    lines = [f"{style.MARKER_SYMBOLS[str(style.LAYERS[role].marker)]} {role}"
             for role in style.STABILITIES
             if role in shown and shown[role].Input.GetDataInformation().GetNumberOfPoints()]
    if "patterns" in shown:
        lines += ["dots: patterns", f"× {shown['patterns'].Scale[0]:g}"]
        if any(offset_of(shown["patterns"])[:2]):
            lines += ["about the centre"]
    return lines


def offset_of(display: Proxy) -> list[float]:
    return list(display.GetProperty(_offset_name(display)))


def _offset_name(display: Proxy) -> str:
    # ParaView 5.13 renamed it.
    return "Translation" if display.SMProxy.GetProperty("Translation") else "Position"


def _fit_fonts(view: Proxy, parts: dict[str, Proxy]) -> int:
    label, caption, title = style.font_sizes(view.ViewSize[0], FULL_WIDTH)
    for axis in "XYZ":
        scene.suggest(view.AxesGrid, **{f"{axis}LabelFontSize": label,
                                        f"{axis}TitleFontSize": title})
    sizes = {"caption": dict(FontSize=caption), "key": dict(FontSize=label - 1),
             "legend": dict(TitleFontSize=label, LabelFontSize=label, ScalarBarThickness=label)}
    for role in sizes.keys() & parts.keys():
        scene.suggest(parts[role], **sizes[role])
    return label


def _write(parts: dict[str, Proxy], role: str, lines: list[str], position: list[float]) -> None:
    if role in parts:
        scene.suggest(parts[role].Input, Text=_verbatim(lines))
        scene.suggest(parts[role], Position=position)


def _verbatim(lines: list[str]) -> str:
    return "\n".join(lines).replace("$", r"\$").replace("|", BAR)


def text_of(display: Proxy) -> str:
    """The words that a caption shows, without the markup that VTK needs."""
    return display.Input.Text.replace(BAR, "|").replace(r"\$", "$")


def _spans(model: Model) -> list[float]:
    """The width and height that the window covers on screen, in units of weight."""
    sides = [high - low for low, high in model.window]
    return sides if len(sides) == 2 else [0.84 * math.hypot(*sides)] * 2


def _box(view: Proxy, model: Model, em: float, caption_height: int) -> Box:
    view_width, view_height = (max(side, 1) for side in view.ViewSize)
    above = ABOVE + CAPTION_LINE * caption_height
    room_x = max(view_width - (LEFT + RIGHT) * em, 0.3 * view_width)
    room_y = max(view_height - (BELOW + above) * em, 0.3 * view_height)
    span_x, span_y = _spans(model)
    zoom = min(room_x / span_x, room_y / span_y)
    width, height = zoom * span_x, zoom * span_y
    return Box(LEFT * em + (room_x - width) / 2, BELOW * em + (room_y - height) / 2,
               width, height, view_width, view_height, em)


def _fit_camera(view: Proxy, model: Model, box: Box) -> None:
    flat = len(model.window) == 2
    centre = np.mean(_bounds(model), axis=1)
    towards = np.array((0.0, 0.0, 1.0) if flat else CAMERA_DIRECTION)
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
    return [*model.window, (0.0, 0.0)][:3]


def _fit_axes(view: Proxy, model: Model) -> None:
    axes, flat = view.AxesGrid, len(model.window) == 2
    # The plane is labelled on its lower edges, the cube on the two sides that face the camera.
    towards = view.GetActiveCamera().GetViewPlaneNormal()
    sides = sum(high if not flat and component > 0 else low
                for component, (low, high) in zip(towards, SIDE_MASKS))
    x, y, z = style.WEIGHT_TITLES
    # Axes Grid leaves no room between a large title and the tick labels.
    blank_lines = " \n" * (axes.XLabelFontSize // 5)
    scene.suggest(axes, CustomBounds=np.ravel(_bounds(model)).tolist(),
                  AxesToLabel=sides, XTitle=blank_lines + x, YTitle=f"{y}    ",
                  ZTitle=f"{z}    ")
    for axis, (low, high) in zip("XYZ", model.window):
        scene.suggest(axes, **{f"{axis}AxisLabels": style.ticks(low, high, sparse=not flat)})


def _fit_layers(view: Proxy, parts: dict[str, Proxy], model: Model) -> None:
    flat = len(model.window) == 2
    # A large screenshot is taken in tiles, each with the camera zoomed in.
    tiles = view.GetRenderWindow().GetTileScale()[1]
    per_pixel = 2 * tiles * view.GetActiveCamera().GetParallelScale() / max(view.ViewSize[1], 1)
    for depth, (role, layer) in enumerate(style.LAYERS.items()):
        if role not in parts:
            continue
        display = parts[role]
        offset = [0.0, 0.0, 0.0]
        if role == "patterns":
            scale, offset = _pattern_placement(display.Input, model)
            scene.suggest(display, Scale=[scale] * 3)
        if flat:
            offset[2] = 0.03 * depth * max(_spans(model))
        scene.suggest(display, **{_offset_name(display): offset},
                      Opacity=layer.opacity if flat else layer.opacity_in_cube)
        if layer.shaded:
            scene.suggest(display, Ambient=1 if flat else 0.2, Diffuse=0 if flat else 1)
        if layer.marker:
            scene.suggest(display, GaussianRadius=per_pixel * display.PointSize / 2)
    if "basins" in parts:
        # An image draws fastest as a slice. A cube shows its basins on its three far walls.
        scene.suggest(parts["basins"], Representation="Slice" if flat else "Surface",
                      BackfaceRepresentation="Cull Frontface")


def _pattern_placement(patterns: Proxy, model: Model) -> tuple[float, list[float]]:
    """A scale and an offset that fit the cloud in the window and keep its directions."""
    window = np.array(model.window)
    cloud = np.reshape(patterns.GetDataInformation().GetBounds(), (3, 2))[:len(window)]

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
