"""What a figure consists of, read from its views and from the plugin's output.

A figure keeps all of its state in annotations on its proxies, so a state file restores it whole.
"""
import json
from dataclasses import dataclass
from typing import Any, Optional

import numpy as np
from paraview import servermanager, simple

from . import compat
from .compat import Proxy

Colour = tuple[float, ...]

ROLE = "HebbianRole"
PATHS_PORT, MARKERS_PORT, SERIES_PORT = range(3)


@dataclass(frozen=True)
class Model:
    """What a figure needs to know about the model behind a trajectory."""

    caption: str
    window: list[tuple[float, float]]
    outcomes: list[int]
    labels: dict[int, str]
    # The names of the columns, for a model made from a table.
    inputs: list[str]


def read_model(trajectory: Proxy) -> Optional[Model]:
    """Gives None while the trajectory has no output, as after bad input."""
    first_rank = 0
    markers = servermanager.Fetch(trajectory, first_rank, idx=MARKERS_PORT)

    def values(name: str) -> list[Any]:
        array = markers.GetFieldData().GetAbstractArray(name)
        return [array.GetValue(i) for i in range(array.GetNumberOfValues())] if array else []

    outcomes, limits = values("HebbianOutcomes"), values("HebbianWindow")
    if not outcomes:
        return None
    return Model(
        caption=values("HebbianCaption")[0],
        window=[(low, high) for low, high in zip(limits[::2], limits[1::2]) if low < high],
        outcomes=outcomes,
        labels=dict(zip(outcomes, values("HebbianOutcomeLabels"))),
        inputs=values("HebbianInputNames"))


def suitable_time_step(field: Proxy) -> Optional[float]:
    """Asks the field, since a path would warn of its own unsuitable step. None after bad input."""
    field.UpdatePipeline()
    step = field.GetFieldDataInformation().GetArray("HebbianTimeStep")
    return step.GetRange()[0] if step else None


def tag(proxy: Proxy, role: str) -> Proxy:
    proxy.SMProxy.SetAnnotation(ROLE, role)
    return proxy


def role_of(proxy: Proxy) -> Optional[str]:
    return proxy.SMProxy.GetAnnotation(ROLE)


def parts(view: Proxy) -> dict[str, Proxy]:
    """The displays that the figure put in a view, by role. Users may have deleted any of them."""
    return {role: display for display in view.Representations if (role := role_of(display))}


def part(view: Proxy, role: str) -> Proxy:
    """One display that is known to be there, without the cost of wrapping the others."""
    shown = view.SMProxy.GetProperty("Representations")
    displays = map(shown.GetProxy, range(shown.GetNumberOfProxies()))
    return compat.wrap(next(d for d in displays if d.GetAnnotation(ROLE) == role))


def source_of(display: Proxy) -> Proxy:
    """The source that a display shows, as the proxy of its first port."""
    return display.Input[0]


def offset_of(display: Proxy) -> list[float]:
    return list(display.GetProperty(compat.offset_name(display)))


def views_with_role(role: str) -> list[Proxy]:
    return [view for view in simple.GetViews() if role_of(view) == role]


def is_in_gui(view: Proxy) -> bool:
    return view.GetRenderWindow().IsA("vtkGenericOpenGLRenderWindow")


def time_view_of(trajectory: Proxy) -> Optional[Proxy]:
    for view in views_with_role("time"):
        series = parts(view).get("series")
        if series and series.Input.SMProxy == trajectory.SMProxy:
            return view
    return None


def outcome_key(table: Proxy) -> dict[int, tuple[str, Colour]]:
    """The label and colour of each value in a categorical colour table."""
    words, channels = list(table.Annotations), list(table.IndexedColors)
    colours = zip(channels[0::3], channels[1::3], channels[2::3])
    return {int(value): (label, colour)
            for value, label, colour in zip(words[::2], words[1::2], colours)}


def remember(proxy: Proxy, key: str, value: Any) -> bool:
    """Keeps a value with the proxy, and tells whether it differs from the one kept before."""
    text = json.dumps(value)
    if proxy.SMProxy.GetAnnotation(f"Hebbian{key}") == text:
        return False
    proxy.SMProxy.SetAnnotation(f"Hebbian{key}", text)
    return True


def recall(proxy: Proxy, key: str) -> Any:
    return json.loads(proxy.SMProxy.GetAnnotation(f"Hebbian{key}") or "null")


def suggest(proxy: Proxy, **properties: Any) -> None:
    """Sets each property, unless the user has changed it since it was last suggested."""
    for name, value in properties.items():
        previous = recall(proxy, name)
        if remember(proxy, name, value) and (previous is None or _holds(proxy, name, previous)):
            setattr(proxy, name, value)


def impose(proxy: Proxy, **properties: Any) -> None:
    """Sets each property whatever the user has done, and lets later suggestions change it."""
    for name, value in properties.items():
        remember(proxy, name, value)
        setattr(proxy, name, value)


def _holds(proxy: Proxy, name: str, value: Any) -> bool:
    current, wanted = np.ravel(proxy.GetProperty(name)[:]), np.ravel(value)
    if current.shape != wanted.shape or wanted.dtype.kind == "U":
        return np.array_equal(current, wanted)
    # State files and cameras round the last digits.
    return bool(np.all(np.abs(current - wanted) <= 1e-9 * np.abs(wanted).max(initial=0)))
