"""What either plugin sets up in a session. It runs at start-up, so it imports little."""
import functools
import json
from typing import Any

from paraview.modules.vtkRemotingCore import vtkProcessModule
from paraview.modules.vtkRemotingServerManager import vtkSMProxyManager, vtkSMSettings

from . import links, outcomes

BELOW_SITE_AND_USER_SETTINGS = 0.5


@functools.cache
def start() -> None:
    """Acts once, and only in a process that makes proxies: not a server or a satellite rank."""
    process = vtkProcessModule.GetProcessModule()
    if process.GetProcessType() not in (process.PROCESS_CLIENT, process.PROCESS_BATCH):
        return
    if process.GetPartitionId() > 0 and not process.GetSymmetricMPIMode():
        return
    vtkSMSettings.GetInstance().AddCollectionFromString(
        json.dumps(_outcome_defaults()), BELOW_SITE_AND_USER_SETTINGS)
    proxies = vtkSMProxyManager.GetProxyManager()
    proxies.AddObserver("LoadStateEvent", _resume_figures)
    proxies.AddObserver("UnRegisterEvent", _unlink_deleted)


def _outcome_defaults() -> dict[str, Any]:
    table = dict(
        IndexedLookup=1, AnnotationsInitialized=1,
        Annotations=[word for value in range(len(outcomes.COLOURS))
                     for word in (str(value), outcomes.name(value))],
        IndexedColors=[channel for colour in outcomes.COLOURS for channel in colour])
    return {"array_lookup_tables": {
        outcomes.ARRAY: {"Title": outcomes.TITLE, "PVLookupTable": table}}}


def _resume_figures(*_: Any) -> None:
    from . import live  # loads paraview.simple, which takes a second

    live.resume()


def _unlink_deleted(proxies: Any, _: str) -> None:
    if manager := proxies.GetActiveSessionProxyManager():
        links.drop_deleted(manager)
