"""Fills in the parameters of a sweep or a stability map, and keeps their ranges suited."""
from typing import Any

from .._common import sweep_axes
from .._common.sweep_axes import AXES, NAMED
from .._paraview import compat, scene
from .._paraview.once import first_sight
from .._paraview.scene import Proxy


def choose(source: Proxy, given: dict[str, Any]) -> None:
    """Sets what was not given, from the parameters that the model uses."""
    compat.assign(source, **sweep_axes.parameters(source.GetXMLName(), given, _ranges(source)))
    for axis in AXES[source.GetXMLName()]:
        suited = _ranges(source).get(axis.key_in(scene.outputs_of(source)))
        if suited and axis.range not in given:
            scene.suggest(source, **{axis.range: suited})


def follow_choices(source: Proxy) -> None:
    """A range that we chose changes with the parameter in the panel, before that is applied."""
    if first_sight(source.SMProxy, "ranges"):
        for axis in AXES[source.GetXMLName()]:
            for name in (axis.parameter, axis.name):
                source.SMProxy.GetProperty(name).AddObserver(
                    "UncheckedPropertyModifiedEvent", _on_choice)


def require_use(source: Proxy) -> None:
    sweep_axes.require_use(scene.outputs_of(source), _ranges(source))


def symbols(source: Proxy) -> list[str]:
    return sweep_axes.symbols(scene.outputs_of(source))


def _on_choice(setting: Any, _: str) -> None:
    source = compat.wrap(setting.GetParent())
    for axis in AXES[source.GetXMLName()]:
        choice, name = map(source.SMProxy.GetProperty, (axis.parameter, axis.name))
        if setting not in (choice, name):
            continue
        ranges = _ranges(source)
        key = axis.key(choice.GetUncheckedElement(0), name.GetUncheckedElement(0))
        if key in ranges and scene.recall(source, axis.range):
            scene.suggest(source, **{axis.range: ranges[key]})
        elif key == NAMED and setting == choice:
            # The box for the name appears only now, too late to spare an error.
            taken = [other.key_in(scene.outputs_of(source)) for other in AXES[source.GetXMLName()]]
            free = [used for used in ranges if used.startswith(NAMED) and used not in taken]
            if free:
                setattr(source, axis.name, free[0].removeprefix(NAMED))


def _ranges(source: Proxy) -> sweep_axes.Ranges:
    field = scene.upstream(source)
    if not field or not scene.is_flow_field(field):
        return {}
    return sweep_axes.ranges_in(compat.fetch(field, 0, first_rank_only=True))
