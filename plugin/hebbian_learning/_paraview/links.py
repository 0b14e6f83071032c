"""Property links between a figure's proxies.

Each end of a link is an annotation, which state files and Undo keep. ParaView's own links will not
do: removing one clears the undo stack, and so crashes an Undo that removes one. A deleted proxy
also stays in them, and crashes their next use.
"""
import json
from typing import Any, Callable
from uuid import uuid4

from paraview.modules.vtkRemotingServerManager import vtkSMProxyIterator
from vtkmodules.util.misc import calldata_type
from vtkmodules.util.vtkConstants import VTK_STRING

from .once import first_sight

# The key goes on to name the link. The value lists the properties that this end passes on.
END = "HebbianLink "
GROUPS = ("sources", "lookup_tables")


def link(names: list[str], leader: Any, followers: list[Any], mutual: bool = False) -> None:
    """Passes changes of the named properties on."""
    _join(names, {leader.SMProxy: True} | {follower.SMProxy: mutual for follower in followers})
    for follower in followers:
        for name in names:
            follower.SMProxy.GetProperty(name).Copy(leader.SMProxy.GetProperty(name))
        follower.SMProxy.UpdateVTKObjects()


def share(names: list[str], owner: Any, panel: Any) -> None:
    """Makes these properties of a panel the owner's, in place of any earlier owner's."""
    ends = _ends(panel.SMProxy)
    if not any(map(owner.SMProxy.HasAnnotation, ends)):
        for key in (key for key in ends if set(ends[key]) & set(names)):
            panel.SMProxy.RemoveAnnotation(key)
        link(names, owner, [panel], mutual=True)


def reach(proxy: Any, name: str) -> list[Any]:
    """The vtkSMProxy, and every other that a change of its property gets to."""
    reached = [proxy]
    for leader in reached:
        reached += [other for other in _followers_in(leader, name) if other not in reached]
    return reached


def resume(manager: Any) -> None:
    """For the proxies that Undo, Redo or a state file has brought."""
    for proxy in filter(_ends, registered(manager, *GROUPS)):
        _listen(proxy)


def adopt_loaded(manager: Any) -> None:
    """Call this after a state file is loaded, and before resume()."""
    # The same file may have been loaded before.
    suffix = uuid4().hex
    for proxy in registered(manager, *GROUPS):
        if first_sight(proxy, "linked"):
            for key, names in _ends(proxy).items():
                proxy.RemoveAnnotation(key)
                proxy.SetAnnotation(f"{key.partition('.')[0]}.{suffix}", json.dumps(names))
    # The files of versions 1.0 and 1.1 have ParaView's own links.
    for name in [manager.GetLinkName(i) for i in range(manager.GetNumberOfLinks())]:
        old = manager.GetRegisteredLink(name)
        if name.startswith("Hebbian") and old.IsA("vtkSMPropertyLink"):
            leads: dict[Any, bool] = {}
            for i in range(old.GetNumberOfLinkedObjects()):
                proxy = old.GetLinkedProxy(i)
                leads[proxy] = leads.get(proxy) or old.GetLinkedObjectDirection(i) == old.INPUT
            _join([old.GetLinkedPropertyName(0)], leads)
            manager.UnRegisterLink(name)


def registered(manager: Any, *groups: str) -> list[Any]:
    cursor, found = vtkSMProxyIterator(), []
    cursor.SetSessionProxyManager(manager)
    cursor.SetModeToOneGroup()
    for group in groups:
        cursor.Begin(group)
        while not cursor.IsAtEnd():
            found.append(cursor.GetProxy())
            cursor.Next()
    return found


def unused_name(stem: str, find: Callable[[str], Any], number: int = 1) -> str:
    while find(f"{stem}{number}"):
        number += 1
    return f"{stem}{number}"


def _join(names: list[str], leads: dict[Any, bool]) -> None:
    key = END + uuid4().hex
    for proxy, is_leader in leads.items():
        proxy.SetAnnotation(key, json.dumps(names if is_leader else []))
        _listen(proxy)


def _listen(proxy: Any) -> None:
    first_sight(proxy, "linked")
    if first_sight(proxy, "listened to"):
        proxy.AddObserver("PropertyModifiedEvent", _pass_on)
        proxy.AddObserver("UpdateEvent", _update_followers)


def _ends(proxy: Any) -> dict[str, list[str]]:
    keys = map(proxy.GetAnnotationKeyAt, range(proxy.GetNumberOfAnnotations()))
    return {key: json.loads(proxy.GetAnnotation(key)) for key in keys if key.startswith(END)}


def _followers(leader: Any, keys: list[str]) -> list[Any]:
    manager = keys and leader.GetSessionProxyManager()
    return [proxy for proxy in (registered(manager, *GROUPS) if manager else [])
            if proxy is not leader and any(map(proxy.HasAnnotation, keys))]


def _followers_in(leader: Any, name: str) -> list[Any]:
    return _followers(leader, [key for key, names in _ends(leader).items() if name in names])


@calldata_type(VTK_STRING)
def _pass_on(leader: Any, _: str, name: str) -> None:
    # An equal value is no change, so a mutual link comes to rest.
    for follower in _followers_in(leader, name):
        follower.GetProperty(name).Copy(leader.GetProperty(name))


def _update_followers(leader: Any, _: str) -> None:
    for follower in _followers(leader, [key for key, names in _ends(leader).items() if names]):
        follower.UpdateVTKObjects()
