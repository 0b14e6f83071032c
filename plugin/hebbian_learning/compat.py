"""What differs between versions of ParaView, and every call to a private part of it."""
from typing import Any

from paraview import servermanager, simple

Proxy = Any


def wrap(proxy: Any) -> Proxy:
    """The Python proxy of a vtkSMProxy, or None for None."""
    return servermanager._getPyProxy(proxy)


def assign(proxy: Proxy, **properties: Any) -> Proxy:
    """ParaView 6 deprecates SetProperties, and ParaView 5 lacks its successor."""
    for name, value in properties.items():
        setattr(proxy, name, value)
    return proxy


def offset_name(display: Proxy) -> str:
    # ParaView 5.13 renamed it.
    return "Translation" if display.SMProxy.GetProperty("Translation") else "Position"


def keep_cameras() -> None:
    """A script's first Render() would otherwise reset the camera."""
    getattr(simple, "session", simple)._DisableFirstRenderCameraReset()
