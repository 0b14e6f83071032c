"""What a figure consists of, read from its views and from the plugin's output.

A figure keeps all of its state in annotations on its proxies, so a state file restores it whole.
"""
import json
from typing import Any, Optional

import numpy as np
from paraview import servermanager, simple

from .._common.layer_specs import MARKERS_PORT
from .._common.model import Model
from .._common.outputs import Outputs
from . import compat
from .compat import Proxy

ROLE = "HebbianRole"


def read_model(source: Proxy, port: int = MARKERS_PORT) -> Optional[Model]:
    """Gives None while the source has no output, as after bad input."""
    return Model.carried_by(compat.fetch(source, port, first_rank_only=True))


def outputs_of(source: Proxy) -> Outputs:
    def get(name: str) -> Any:
        setting = source.SMProxy.GetProperty(name)
        values = list(map(setting.GetElement, range(setting.GetNumberOfElements())))
        return values[0] if len(values) == 1 else values

    def whole(port: int) -> Any:
        data = compat.fetch(source, port)
        # Joining the pieces of a server drops the field data.
        if not data.GetFieldData().GetNumberOfArrays():
            data.SetFieldData(compat.fetch(source, port, first_rank_only=True).GetFieldData())
        return data

    return Outputs(source.GetXMLName(), get, whole)


def error_of(source: Proxy) -> str:
    """Why a source has no output."""
    carried = compat.fetch(source, 0, first_rank_only=True).GetFieldData()
    error = carried.GetAbstractArray("HebbianError")
    return error.GetValue(0) if error else "Nothing to draw: see View > Output Messages."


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


def displays(view: Proxy) -> list[tuple[str, Proxy]]:
    """The displays that have a role in a view, each after that role."""
    shown = view.SMProxy.GetProperty("Representations")
    return [(role, _held(raw))
            for raw in map(shown.GetProxy, range(shown.GetNumberOfProxies()))
            if raw and (role := raw.GetAnnotation(ROLE))]


def _held(raw_display: Any) -> Proxy:
    display = compat.wrap(raw_display)
    if not compat.is_held(display) and compat.has(display, "Input") and display.Input:
        compat.hold(display.Input)
    return compat.hold(display)


def parts(view: Proxy) -> dict[str, Proxy]:
    """The first display with each role. Users may have deleted any of them."""
    return dict(reversed(displays(view)))


def part(view: Proxy, role: str) -> Proxy:
    """One display that is known to be there, without the cost of wrapping the others."""
    shown = view.SMProxy.GetProperty("Representations")
    displays = map(shown.GetProxy, range(shown.GetNumberOfProxies()))
    return compat.wrap(next(d for d in displays if d.GetAnnotation(ROLE) == role))


def source_of(display: Proxy) -> Proxy:
    """The source that a display shows, as the proxy of its first port."""
    return display.Input[0]


def fetch(display: Proxy) -> Any:
    return compat.fetch(source_of(display), display.Input.Port)


def upstream(source: Proxy) -> Optional[Proxy]:
    """What a source takes its model or its data from."""
    for name in ("Model", "Input"):
        given = source.SMProxy.GetProperty(name)
        if given and given.IsA("vtkSMInputProperty") and given.GetNumberOfProxies():
            return compat.wrap(given.GetProxy(0))
    return None


def is_flow_field(source: Optional[Proxy]) -> bool:
    """A flow field that was read from a file counts too."""
    if not source or source.Port:
        return False
    data = source.GetDataInformation()
    return source.GetXMLName().startswith("HebbianFlowField") or bool(
        data.DataSetTypeIsA("vtkImageData") and data.GetArrayInformation("Flow", 0)
        and data.GetFieldDataInformation().GetArrayInformation("HebbianModel"))


def field_of(plane_view: Proxy) -> Optional[Proxy]:
    path = parts(plane_view).get("path")
    return upstream(source_of(path)) if path else None


def plane_views() -> list[Proxy]:
    """One for each figure that still has its path, oldest first."""
    views = sorted(views_with_role("plane"), key=lambda view: view.GetGlobalID())
    return [view for view in views if "path" in parts(view)]


def views_with_role(role: str) -> list[Proxy]:
    return [view for view in simple.GetViews() if role_of(view) == role]


def time_view_of(trajectory: Proxy) -> Optional[Proxy]:
    for view in views_with_role("time"):
        series = parts(view).get("series")
        if series and series.Input.SMProxy == trajectory.SMProxy:
            return view
    return None


def colour_table(name: str) -> Optional[Proxy]:
    """Unlike GetColorTransferFunction, this does not make one."""
    table = servermanager.ProxyManager().GetProxy("lookup_tables", f"{name}.PVLookupTable")
    return table and compat.hold(table)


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


def annotations(proxy: Proxy) -> dict[str, str]:
    """All that the plugin keeps with a proxy."""
    raw = proxy.SMProxy
    keys = map(raw.GetAnnotationKeyAt, range(raw.GetNumberOfAnnotations()))
    return {key: raw.GetAnnotation(key) for key in keys if key.startswith("Hebbian")}


def suggested(proxy: Proxy) -> list[str]:
    """The properties that have had a suggestion."""
    return [name for key in annotations(proxy)
            if compat.has(proxy, name := key.removeprefix("Hebbian"))
            and recall(proxy, name) is not None]


def suggest_again(proxy: Proxy) -> None:
    """Sets each property to what was last suggested, whatever it holds now."""
    for name in suggested(proxy):
        setattr(proxy, name, recall(proxy, name))


def chosen(proxy: Proxy, name: str, otherwise: Any) -> Any:
    """A property's value, unless that is merely what the figure suggested."""
    suggested = recall(proxy, name)
    if suggested is not None and _holds(proxy, name, suggested):
        return otherwise
    return proxy.GetProperty(name)[0]


def _holds(proxy: Proxy, name: str, value: Any) -> bool:
    current, wanted = np.ravel(proxy.GetProperty(name)[:]), np.ravel(value)
    if current.shape != wanted.shape or wanted.dtype.kind == "U":
        return np.array_equal(current, wanted)
    # State files and cameras round the last digits.
    return bool(np.all(np.abs(current - wanted) <= 1e-9 * np.abs(wanted).max(initial=0)))
