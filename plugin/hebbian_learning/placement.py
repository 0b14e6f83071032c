"""Stacks the layers of weight space, and keeps them inside the frame."""
import math
from typing import Any

import numpy as np

from . import compat, legacy, legend, palettes, scene, shaders, style
from .scene import Model, Proxy


def fit(view: Proxy, model: Model) -> None:
    ranks = {role: rank for rank, role in enumerate(style.LAYERS)}
    span = max(high - low for low, high in model.window)
    for role, display in scene.displays(view):
        if role not in ranks or not display.Visibility:
            continue
        offset = [0.0, 0.0, 0.0]
        if role == "patterns":
            scale, offset = _pattern_placement(display.Input, model)
            scene.suggest(display, Scale=[scale] * 3)
        if model.flat:
            # A deeper stack would leave the frame behind the far clipping plane.
            offset[2] = 0.002 * ranks[role] * span
        scene.suggest(display, **{compat.offset_name(display): offset})
        if role == "basins":
            # An image draws fastest as a slice. A cube shows its basins on its three far walls.
            scene.suggest(display, Representation="Slice" if model.flat else "Surface",
                          BackfaceRepresentation="Cull Frontface")
            legend.fit_basins(display)
        elif legacy.is_splat(display):
            legacy.fit_splat(view, role, display, model)
        else:
            _shade(role, display, model, ranks[role])


def _shade(role: str, display: Proxy, model: Model, rank: int) -> None:
    layer = style.LAYERS[role]
    has_surfaces = not model.flat and layer.surfaces < 1
    if layer.surfaces < 1:
        lit = has_surfaces and role == "guides"
        # Only a display that is not quite opaque can have faint parts.
        scene.suggest(display, Ambient=0.2 if lit else 1, Diffuse=1 if lit else 0,
                      Opacity=min(layer.opacity, 0.99 if has_surfaces else 1))
    code = shaders.faint_surfaces(layer.surfaces) if has_surfaces else ""
    if role == "fixed" and display.LookupTable == scene.colour_table(palettes.MARKER):
        code = shaders.STABILITY_MARKERS
    elif role == "markers":
        code = shaders.END_MARKERS
    # Unlit tubes are flat lines that keep their width round a bend.
    tubes = layer.width > 2 or has_surfaces
    if tubes or layer.diameter > 1:
        code += shaders.in_order(rank, on_top=role in ("fixed", "markers"))
    if role != "patterns":
        code = shaders.inside(model.padded_window) + code
    scene.suggest(display, RenderLinesAsTubes=int(tubes), **shaders.properties(code))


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
