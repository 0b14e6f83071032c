"""What differs between versions of ParaView, and the calls to private parts of its Python."""
import functools
from typing import Any, Callable

from paraview import servermanager, simple

Proxy = Any

_held: dict[int, Proxy] = {}


def wrap(proxy: Any) -> Proxy:
    """The Python proxy of a vtkSMProxy, or None for None."""
    return servermanager._getPyProxy(proxy)


def hold(proxy: Proxy) -> Proxy:
    """Python's wrappers are slow to make, and are reused only while something holds them."""
    if not _held:
        manager = proxy.SMProxy.GetSessionProxyManager()

        def let_go(caller: Any, _: str) -> None:
            caller.RemoveObserver(observer)
            _held.clear()

        # Nothing that the user deletes is kept alive.
        observer = manager.AddObserver("UnRegisterEvent", let_go)
    return _held.setdefault(id(proxy), proxy)


def is_held(proxy: Proxy) -> bool:
    return id(proxy) in _held


def assign(proxy: Proxy, **properties: Any) -> Proxy:
    """ParaView 6 deprecates SetProperties, and ParaView 5 lacks its successor."""
    for name, value in properties.items():
        setattr(proxy, name, value)
    return proxy


def has(proxy: Proxy, name: str) -> bool:
    """Python's own search for a property is slow when there is none."""
    return bool(proxy.SMProxy.GetProperty(name))


def settings(proxy: Any) -> dict[str, Any]:
    """The vtkSMProperty objects of a vtkSMProxy, by name."""
    found = {}
    cursor = proxy.NewPropertyIterator()
    cursor.UnRegister(None)
    while not cursor.IsAtEnd():
        found[cursor.GetKey()] = cursor.GetProperty()
        cursor.Next()
    return found


def settable(definition: Proxy) -> dict[str, Any]:
    """The properties of a server-manager proxy that hold numbers, words or choices."""
    return {name: setting for name, setting in settings(definition).items()
            if setting.IsA("vtkSMVectorProperty") and not setting.GetInformationOnly()}


def offset_name(display: Proxy) -> str:
    """ParaView 5.13 renamed it. A plain surface has always gone by the new name, its label."""
    is_new = has(display, "Translation") or display.GetXMLName() == "SurfaceRepresentation"
    return "Translation" if is_new else "Position"


def keep_cameras() -> None:
    """A script's first Render() would otherwise reset the camera."""
    getattr(simple, "session", simple)._DisableFirstRenderCameraReset()


def fetch(source: Proxy, port: int, first_rank_only: bool = False) -> Any:
    """An output, to read at once. Fetch would copy it even when it is in this process."""
    session = source.SMProxy.GetSession()
    if session.IsA("vtkSMSessionClient") or session.GetNumberOfProcesses(session.DATA_SERVER) > 1:
        return servermanager.Fetch(source, 0 if first_rank_only else None, idx=port)
    source.UpdatePipeline()
    return source.GetClientSideObject().GetOutputDataObject(port)


def is_in_gui(view: Proxy) -> bool:
    window = view.SMProxy.GetRenderWindow()
    return bool(window and window.IsA("vtkGenericOpenGLRenderWindow"))


def later(job: Callable[[], None], delay_ms: int = 1) -> None:
    """Runs a job once the GUI has finished what it is doing. Python has no other way to Qt."""
    for view in filter(is_in_gui, simple.GetViews()):
        interactor = view.SMProxy.GetInteractor()
        if interactor and interactor.GetEnabled():
            break
    else:
        return job()

    def run(caller: Any, _: str) -> None:
        caller.RemoveObserver(observer)
        # A progress bar lets timers through in the middle of an update.
        if servermanager.ActiveConnection.Session.GetPendingProgress():
            later(job, 50)
        else:
            job()

    observer = interactor.AddObserver("TimerEvent", run)
    interactor.CreateOneShotTimer(delay_ms)


def offer_helper(owner: Proxy, name: str, helper: Proxy) -> None:
    """Adds a proxy to the choices of one filter's property, and chooses it."""
    setting = owner.SMProxy.GetProperty(name)
    owner.SMProxy.GetSessionProxyManager().RegisterProxy(
        f"pq_helper_proxies.{owner.SMProxy.GetGlobalIDAsString()}", name, helper.SMProxy)
    setting.FindDomain("vtkSMProxyListDomain").AddProxy(helper.SMProxy)
    setting.SetProxy(0, helper.SMProxy)
    owner.SMProxy.UpdateVTKObjects()


@functools.cache
def keep_observed() -> None:
    """A wrapper's destructor takes the property Observed for its own attribute, and empties it."""
    destroy = servermanager.Proxy.__del__

    def destroy_without_properties(proxy: Proxy) -> None:
        if hasattr(type(proxy), "Observed"):
            object.__setattr__(proxy, "__class__", servermanager.SourceProxy)
        destroy(proxy)

    servermanager.Proxy.__del__ = destroy_without_properties
