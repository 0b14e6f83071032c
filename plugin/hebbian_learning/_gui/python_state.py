"""Keeps pages live in a Python state file, which by itself has no annotations."""
import functools
import re
from typing import Any

from paraview import servermanager, smstate, smtrace

from .._paraview import links, scene, tabs
from .._paraview.scene import Proxy
from . import display_hooks


@functools.cache
def extend() -> None:
    """ParaView has no hook for this, but looks get_state up each time that it saves."""
    get_state = smstate.get_state

    @functools.wraps(get_state)
    def get_whole_state(*arguments: Any, **named: Any) -> Any:
        variables: dict[str, Proxy] = {}

        def note(variable: str, proxy: Proxy) -> Any:
            variables[variable] = proxy
            if not scene.role_of(proxy):
                raise NotImplementedError  # asks for the usual accessor
            # ParaView 6 goes by labels, and would give a plain surface its Opacity twice.
            accessor = smtrace.RealProxyAccessor(variable, proxy)
            accessor.OrderedProperties = list({
                each.get_property_name(): each for each in accessor.OrderedProperties}.values())
            return accessor

        # Hidden displays are left out.
        for view in tabs.waiting_views():
            tabs.resume(view)
        smtrace.RealProxyAccessor.register_create_callback(note)
        try:
            script = get_state(*arguments, **named)
        finally:
            smtrace.RealProxyAccessor.unregister_create_callback(note)
        # Catalyst asks for a list of lines, and draws only stills.
        return _completed(script, variables) if isinstance(script, str) else script

    smstate.get_state = get_whole_state


def _completed(script: str, variables: dict[str, Proxy]) -> str:
    kept = {variable: notes for variable, proxy in variables.items()
            if (notes := scene.annotations(proxy))}
    if not any(scene.ROLE in notes for notes in kept.values()):
        return script
    # The script leaves out defaults and hidden properties, and ParaView 6 garbles a shader's "\n".
    lines = [f"{variable}.{name} = {scene.recall(variables[variable], name)!a}"
             for variable in kept for name in scene.suggested(variables[variable])
             if scene.chosen(variables[variable], name, None) is None]
    lines += ["import hebbian_learning", "hebbian_learning.restore(["]
    lines += [f"    ({variable}, {notes!a})," for variable, notes in kept.items()]
    return "\n".join([_without_searches(script, variables), "",
                      "# make the Hebbian pages live again", *lines, "])\n"])


def _without_searches(script: str, variables: dict[str, Proxy]) -> str:
    """ParaView finds a source's later ports by its name, which two figures have in common."""
    def first_variable(search: re.Match[str]) -> str:
        source = variables[search[1]].SMProxy
        first = next(variable for variable in variables if variables[variable].SMProxy == source)
        return search[0] if first == search[1] else f"{search[1]} = {first}"

    return re.sub(r"^(\w+) = FindSource\(.*", first_variable, script, flags=re.MULTILINE)


def restore(annotated: list[tuple[Proxy, dict[str, str]]]) -> None:
    for proxy, notes in annotated:
        for key, text in notes.items():
            proxy.SMProxy.SetAnnotation(key, text)
    manager = servermanager.ProxyManager().SMProxyManager
    links.adopt_loaded(manager)
    links.resume(manager)
    display_hooks.watch(links.registered(manager, "views"))
