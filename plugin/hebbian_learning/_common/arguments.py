"""Checks the arguments of figures and plots, and explains wrong ones."""
import difflib
import functools
import os
from numbers import Integral, Real
from typing import Any, Iterable

from . import definitions

Values = dict[str, Any]

OPTIONS = ("basins", "landmarks", "nullclines", "arrows", "runs", "field", "patterns", "image",
           "starts")
FIELD, FIELD_FROM_PATTERNS = "HebbianFlowField", "HebbianFlowFieldFromPatterns"
PATHS, PATHS_FROM_POINTS = "HebbianTrajectories", "HebbianTrajectoriesFromPoints"
PATTERN_FILE, PATCHES, NETWORK = "HebbianPatternFile", "HebbianImagePatches", "HebbianNetwork"
# The reader's properties that patterns= stands in for.
SET_BY_PATTERNS = ("FileName", "WaitForFile")
# The properties that make a rule Custom.
TYPED = {"Equation", "Variables"}
# With two inputs the numbers for w3 may be left out.
LENGTHS_FOR_TWO_INPUTS = {"Start": 2, "Window": 4}
NOTHING_TO_DRAW = "There is nothing to draw. The error reported before this says why."
# The array on the outputs of a failed update, and of every filter below it.
FAILED = "HebbianFailed"
UNEXPLAINED = "There is no output. The error reported before this says why."


def ticks(basins: bool, landmarks: bool, nullclines: bool, arrows: bool,
          runs: int) -> dict[str, int]:
    """The state of each tick-box."""
    if not isinstance(runs, Integral) or not 0 <= runs < 2**31:
        raise ValueError(f"runs must be a whole number of online runs, not {runs!r}.")
    wanted = dict(Basins=basins, FixedPointsAndSeparatrices=landmarks, Guides=landmarks,
                  Nullclines=nullclines, Arrows=arrows, OnlineRuns=runs)
    return {name: int(bool(value)) for name, value in wanted.items()}


@functools.cache
def path_properties() -> definitions.Properties:
    """The trajectory's properties that a flow field does not override."""
    return {name: definition for name, definition in definitions.of(PATHS).items()
            if name not in definitions.of(FIELD)}


def shared_by_paths() -> list[str]:
    return [name for name in path_properties()
            if name not in ("Start", "StartType", "GridResolution")]


def sets_duration(properties: Values) -> bool:
    return "NumberOfSteps" in properties or "TimeStep" in properties


def split(properties: Values, field: Any, filter_name: str = "") -> tuple[Values, Values]:
    """share_out() for the proxy that was given as field=, or for None."""
    if field is not None and not hasattr(field, "GetDataInformation"):
        raise TypeError(f"field must be a flow field, such as a HebbianFlowField, not {field!r}.")
    return share_out(properties, field.GetXMLName() if field else FIELD, filter_name)


def share_out(properties: Values, field_name: str, filter_name: str = "") -> tuple[Values, Values]:
    """Gives the flow field's share of the properties, and the trajectory's or a named filter's."""
    own = path_properties() if filter_name in ("", PATHS) else definitions.of(filter_name)
    values = _all_checked(properties, definitions.of(field_name) | own,
                          () if filter_name else OPTIONS)
    return ({name: value for name, value in values.items() if name not in own},
            {name: value for name, value in values.items() if name in own})


def checked(kind: str, properties: Values) -> Values:
    """For one source or filter."""
    return _all_checked(properties, definitions.of(kind), ())


def with_rule(properties: Values, field: Any = None) -> Values:
    """An equation would be ignored under the default rule."""
    is_typed = TYPED & properties.keys() and field is None
    return {"Rule": "Custom", **properties} if is_typed else properties


def is_file_name(given: Any) -> bool:
    return isinstance(given, (str, os.PathLike))


def has_rows(patterns: Any, image: Any, field: Any = None) -> bool:
    """Whether the model is to be made from a table."""
    given = [name for name, value in dict(patterns=patterns, image=image, field=field).items()
             if value is not None]
    if len(given) > 1:
        raise TypeError(f"Give only one of {' and '.join(given)}.")
    return bool(given) and field is None


def for_rows(kinds: list[str], patterns: Any, image: Any,
             properties: Values) -> tuple[str, Values, Values]:
    """The filter that makes the table if one is needed, its properties, and the others.

    A property that one of `kinds` has too is left to that.
    """
    if not has_rows(patterns, image):
        raise TypeError("Give the inputs to learn from as patterns= or image=.")
    source = PATCHES if image is not None else PATTERN_FILE if is_file_name(patterns) else ""
    own = {name: value for name, value in properties.items() if name in definitions.of(source)
           and not any(name in definitions.of(kind) for kind in kinds)
           and name not in SET_BY_PATTERNS}
    rest = {name: value for name, value in properties.items() if name not in own}
    named = {"FileName": patterns} if source == PATTERN_FILE else {}
    return source, checked(source, own | named), rest


def _all_checked(properties: Values, known: definitions.Properties,
                 options: Iterable[str]) -> Values:
    for name in (name for name in properties if name not in known):
        if name in definitions.of(FIELD) and "Column1" in known:
            raise TypeError("A flow field that is made from patterns, whether given as patterns= "
                            f"or as field=, has no property '{name}'.")
        if name in definitions.of(FIELD_FROM_PATTERNS) and "Correlation" in known:
            raise TypeError(f"{name} is a property of a model that is made from patterns=.")
        raise TypeError(f"There is no property '{name}'. {hint(name, [*known, *options])}")
    return {name: checked_value(name, value, known[name]) for name, value in properties.items()}


def for_a_figure(for_field: Values, field_name: str) -> Values:
    """Adds what a figure turns on, unless it is told otherwise."""
    has_model = "CyclesAreOutcomes" in definitions.of(field_name)
    return {"CyclesAreOutcomes": 1, **for_field} if has_model else for_field


def checked_value(name: str, value: Any, definition: definitions.Property) -> Any:
    """The value as a setter takes it: a text, a number, or a list of several."""
    # NumPy's scalars and arrays, and pandas' lists, become Python's.
    value = value.tolist() if hasattr(value, "tolist") else value
    if choices := definition.choices:
        number = choices.get(value) if isinstance(value, str) else value
        if not isinstance(number, Real) or number not in choices.values():
            raise ValueError(f"{name} cannot be {value!r}. {hint(str(value), list(choices))}")
        return int(float(number))
    parts = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if definition.kind is str:
        if not all(isinstance(part, (str, Real, os.PathLike))
                   for part in (parts if definition.is_list else [value])):
            raise ValueError(f"{name} must be text, not {value!r}.")
        return list(map(str, parts)) if definition.is_list else str(value)

    length, whole = len(definition.defaults), definition.kind is int
    is_numbers = all(_is_number(part, whole) for part in parts)
    if definition.is_list and is_numbers:
        return list(map(definition.kind, parts))
    if len(parts) == LENGTHS_FOR_TWO_INPUTS.get(name):
        parts += definition.defaults[len(parts):]
    if len(parts) != length or not is_numbers:
        wanted = ("numbers" if definition.is_list else f"{length} numbers" if length > 1 else
                  "an integer" if whole else "a number")
        raise ValueError(f"{name} must be {wanted}, not {value!r}.")
    return list(map(definition.kind, parts)) if length > 1 else definition.kind(parts[0])


def _is_number(value: Any, whole: bool) -> bool:
    if not isinstance(value, Real):
        return False
    return not whole or (float(value).is_integer() and abs(float(value)) < 2**31)


def hint(wrong: str, names: list[str]) -> str:
    # The captions call the correlation q, which resembles no property's name.
    spellings = {name.lower(): name for name in names}
    if "Correlation" in names:
        spellings["q"] = "Correlation"
    for match in difflib.get_close_matches(wrong.lower().replace("_", ""), spellings, n=1):
        return f"Did you mean '{spellings[match]}'?"
    return f"Choose from {', '.join(sorted(names))}."
