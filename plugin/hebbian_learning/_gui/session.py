"""What either plugin sets up in a session. It runs at start-up, so it imports little."""
import functools
import json
from typing import Any

from paraview.modules.vtkRemotingCore import vtkProcessModule
from paraview.modules.vtkRemotingServerManager import vtkSMProxyManager, vtkSMSettings

from .._paraview import links, screen, undo
from .._paraview.once import first_sight, is_from_window
from .._pictures import colour_tables

BELOW_SITE_AND_USER_SETTINGS = 0.5


@functools.cache
def start() -> None:
    """Acts once, and only in a process that makes proxies: not a server or a satellite rank."""
    process = vtkProcessModule.GetProcessModule()
    if process.GetProcessType() not in (process.PROCESS_CLIENT, process.PROCESS_BATCH):
        return
    if process.GetPartitionId() > 0 and not process.GetSymmetricMPIMode():
        return
    screen.keep_awake()
    tables = {name: _table_settings(palette) for name, palette in colour_tables.TABLES.items()}
    vtkSMSettings.GetInstance().AddCollectionFromString(
        json.dumps({"array_lookup_tables": tables}), BELOW_SITE_AND_USER_SETTINGS)
    registry = Registry()
    for event in ("RegisterEvent", "UnRegisterEvent", "LoadStateEvent"):
        vtkSMProxyManager.GetProxyManager().AddObserver(event, registry.notice)
    # This must come before the window learns of the removal.
    vtkSMProxyManager.GetProxyManager().AddObserver("UnRegisterEvent", registry.deselect, 1.0)


def _table_settings(palette: colour_tables.Table) -> dict[str, Any]:
    entries = palette.entries.items()
    return {"Title": palette.title, "PVLookupTable": dict(
        IndexedLookup=1, AnnotationsInitialized=1,
        Annotations=[word for value, (name, _) in entries for word in (str(value), name)],
        IndexedColors=[channel for _, (_, colour) in entries for channel in colour])}


class Registry:
    """Finds new sources and views. Python is told that a proxy came or went, but not which."""

    def __init__(self) -> None:
        self._counts: list[int] = []
        self._deselected: Any = None

    def notice(self, proxies: Any, event: str) -> None:
        manager = proxies.GetActiveSessionProxyManager()
        if (steps := undo.stack()) and first_sight(steps, "watched"):
            steps.AddObserver("EndEvent", self._after_replay)
        if not manager or undo.is_replaying():
            return
        if event == "LoadStateEvent":
            links.adopt_loaded(manager)
            self._take_stock(manager)
        elif not manager.GetInLoadXMLState() and _counts(manager) != self._counts:
            if event == "UnRegisterEvent":
                self._counts = _counts(manager)
            else:
                # What a script or a state file asks for is left as it is.
                self._take_stock(manager, is_from_menu=is_from_window())

    def deselect(self, proxies: Any, _: str) -> None:
        """ParaView crashes after an Undo that removes what is selected: 5.11 keeps its port, and
        the multi-block inspector of 6.0 keeps its display."""
        if undo.is_replaying():
            selection = proxies.GetActiveSessionProxyManager().GetSelectionModel("ActiveSources")
            if selection.GetCurrentProxy():
                self._deselected = selection.GetCurrentProxy()
                selection.SetCurrentProxy(None, selection.CLEAR_AND_SELECT)

    def _after_replay(self, *_: Any) -> None:
        manager = vtkSMProxyManager.GetProxyManager().GetActiveSessionProxyManager()
        selection = manager.GetSelectionModel("ActiveSources")
        selected, self._deselected = self._deselected, None
        if selected and not selection.GetCurrentProxy():
            source = selected.GetSourceProxy() if selected.IsA("vtkSMOutputPort") else selected
            if manager.GetProxyName("sources", source):
                selection.SetCurrentProxy(selected, selection.CLEAR_AND_SELECT)
        self._take_stock(manager)

    def _take_stock(self, manager: Any, is_from_menu: bool = False) -> None:
        self._counts = _counts(manager)
        sources = links.registered(manager, "sources")
        new = [source for source in sources if first_sight(source, "registered")]
        if any(source.GetXMLName().startswith("Hebbian") for source in sources):
            # These load paraview.simple, which is slow.
            from .._paraview import compat
            from . import display_hooks, menus, python_state

            links.resume(manager)
            compat.keep_observed()
            python_state.extend()
            # A view that Python met before that import would lack its methods for ever.
            display_hooks.watch(links.registered(manager, "views"))
            for source in new:
                if is_from_menu:
                    menus.on_created(compat.wrap(source))
                elif undo.stack() and source.GetXMLName().startswith("Hebbian"):
                    menus.act_at_once(compat.wrap(source))


def _counts(manager: Any) -> list[int]:
    return list(map(manager.GetNumberOfProxies, ("sources", "views")))
