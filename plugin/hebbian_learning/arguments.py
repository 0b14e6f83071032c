"""Sorts keyword arguments between the flow field and the trajectory, and explains wrong ones."""
import difflib
from numbers import Real
from typing import Any, Iterable, Optional

from paraview import servermanager

from . import compat
from .scene import Proxy

OPTIONS = ("basins", "landmarks", "nullclines", "arrows", "runs", "field")
# With two inputs the numbers for w3 may be left out.
LENGTHS_FOR_TWO_INPUTS = {"Start": 2, "Window": 4}


def prototype(name: str) -> Proxy:
    """A source's definition, which can be examined without adding to the pipeline."""
    return servermanager.ProxyManager().GetPrototypeProxy("sources", name)


def settable(definition: Proxy) -> dict[str, Any]:
    """The properties of a server-manager proxy that hold numbers, words or choices."""
    return {name: setting for name, setting in compat.settings(definition).items()
            if setting.IsA("vtkSMVectorProperty") and not setting.GetInformationOnly()}


def path_properties() -> dict[str, Any]:
    """The trajectory's properties that a flow field does not override."""
    model = settable(prototype("HebbianFlowField"))
    return {name: definition
            for name, definition in settable(prototype("HebbianTrajectories")).items()
            if name not in model}


def split(properties: dict[str, Any], field: Optional[Proxy],
          filter_name: str = "") -> tuple[dict[str, Any], dict[str, Any]]:
    """Gives the flow field's share of the properties, and the trajectory's or a named filter's."""
    if field is not None and not hasattr(field, "GetDataInformation"):
        raise TypeError(f"field must be a flow field, such as a HebbianFlowField, not {field!r}.")
    any_field = settable(prototype("HebbianFlowField"))
    of_field = settable(field.SMProxy) if field else any_field
    of_path = settable(prototype(filter_name)) if filter_name else path_properties()
    known = of_field | of_path
    for_field: dict[str, Any] = {}
    for_path: dict[str, Any] = {}
    for name, value in properties.items():
        if name in any_field and name not in known:
            raise TypeError(f"The flow field given as field= has no property '{name}'.")
        if name not in known:
            options = ("field",) if filter_name else OPTIONS
            raise TypeError(f"There is no property '{name}'. {_hint(name, [*known, *options])}")
        share = for_path if name in of_path else for_field
        share[name] = _checked(name, value, known[name])
    return for_field, for_path


def _checked(name: str, value: Any, definition: Any) -> Any:
    choices = definition.FindDomain("vtkSMEnumerationDomain")
    if choices:
        entries = range(choices.GetNumberOfEntries())
        words = [choices.GetEntryText(entry) for entry in entries]
        if value not in words and value not in map(choices.GetEntryValue, entries):
            raise ValueError(f"{name} cannot be {value!r}. {_hint(str(value), words)}")
        return value
    if definition.IsA("vtkSMStringVectorProperty"):
        return value

    numbers = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    length = definition.GetNumberOfElements()
    if len(numbers) == LENGTHS_FOR_TWO_INPUTS.get(name):
        numbers += [definition.GetElement(i) for i in range(len(numbers), length)]
    whole = definition.IsA("vtkSMIntVectorProperty")
    if len(numbers) != length or not all(_is_number(number, whole) for number in numbers):
        wanted = f"{length} numbers" if length > 1 else "an integer" if whole else "a number"
        raise ValueError(f"{name} must be {wanted}, not {value!r}.")
    return [int(number) if whole else float(number) for number in numbers]


def _is_number(value: Any, whole: bool) -> bool:
    if not isinstance(value, Real):
        return False
    return not whole or (float(value).is_integer() and abs(float(value)) < 2**31)


def _hint(wrong: str, names: list[str]) -> str:
    # The captions call the correlation q, which resembles no property's name.
    spellings = {name.lower(): name for name in names}
    if "Correlation" in names:
        spellings["q"] = "Correlation"
    for match in difflib.get_close_matches(wrong.lower().replace("_", ""), spellings, n=1):
        return f"Did you mean '{spellings[match]}'?"
    return f"Choose from {', '.join(sorted(names))}."
