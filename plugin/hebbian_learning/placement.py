"""Stacks and sizes the layers of weight space, and keeps them inside the frame."""
import math
from typing import Any

import numpy as np

from vtkmodules.vtkCommonDataModel import vtkPlane

from . import compat, scene, style
from .scene import Model, Proxy

# The share of the window by which something may overstep the frame and still lie on it.
SLACK = 1e-3


def fit(view: Proxy, parts: dict[str, Proxy], model: Model) -> None:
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
            offset[2] = 0.03 * depth * max(high - low for low, high in model.window)
        opacity = layer.opacity if flat else layer.opacity_in_cube
        if role in ("start", "end") and not _touches_window(display.Input, model):
            opacity = 0
        scene.suggest(display, **{compat.offset_name(display): offset}, Opacity=opacity)
        if layer.shaded:
            scene.suggest(display, Ambient=1 if flat else 0.2, Diffuse=0 if flat else 1)
        if layer.marker:
            scene.suggest(display, GaussianRadius=per_pixel * display.PointSize / 2)
        elif role != "basins":
            _clip(display, model)
    if "basins" in parts:
        # An image draws fastest as a slice. A cube shows its basins on its three far walls.
        scene.suggest(parts["basins"], Representation="Slice" if flat else "Surface",
                      BackfaceRepresentation="Cull Frontface")


def select_fixed_points(parts: dict[str, Proxy], model: Model) -> None:
    """Markers cannot be clipped as lines are, so a filter drops those beyond the frame."""
    for role in parts.keys() & set(style.STABILITIES):
        low, high = np.transpose([*_padded_window(model), (-1, 1)][:3])
        scene.suggest(parts[role].Input.Input.IntersectWith, Position=low.tolist(),
                      Length=(high - low).tolist())
        return


def _padded_window(model: Model) -> list[tuple[float, float]]:
    return [(low - SLACK * (high - low), high + SLACK * (high - low)) for low, high in model.window]


def _touches_window(source: Proxy, model: Model) -> bool:
    bounds = np.reshape(source.GetDataInformation().GetBounds(), (3, 2))
    return all(first <= high and low <= last
               for (first, last), (low, high) in zip(bounds, _padded_window(model)))


def _clip(display: Proxy, model: Model) -> None:
    """A path that will settle runs on beyond the window, where it would cross the labels."""
    geometry = display.SMProxy.GetProperty("LineWidth").GetParent().GetClientSideObject()
    mapper = geometry.GetActor().GetMapper()
    if scene.remember(display, "Clip", model.window) or not mapper.GetClippingPlanes():
        mapper.RemoveAllClippingPlanes()
        for axis, limits in zip(np.identity(3), _padded_window(model)):
            for limit, inward in zip(limits, (1, -1)):
                wall = vtkPlane()
                wall.SetOrigin(limit * axis)
                wall.SetNormal(inward * axis)
                mapper.AddClippingPlane(wall)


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
