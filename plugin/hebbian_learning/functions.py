"""The functions that scripts call.

Those that make a page build it from ParaView's views where the plugin is loaded, and otherwise from
plain VTK algorithms. Either way is slow to load, so each imports it only when it is called.
"""
import operator
from importlib import import_module
from typing import TYPE_CHECKING, Any, Sequence

from vtkmodules.vtkCommonExecutionModel import vtkAlgorithm

from ._common import arguments, columns, messages
from ._common.page_options import Font, Size

if TYPE_CHECKING:
    import matplotlib.figure

    from ._pages.phase_plane import Figure
    from ._standalone.explorer import Explorer


def plot(*, basins: bool = False, landmarks: bool = False, nullclines: bool = False,
         arrows: bool = False, runs: int = 0, patterns: Any = None, image: Any = None,
         starts: Any = None, field: Any = None, size: Size = None, font: Font = None,
         ax: Any = None, **properties: Any) -> "matplotlib.figure.Figure":
    """Draws the weight plane beside a path against time, as a matplotlib figure.

    `properties` are those of compute.trajectories(). `basins`, `landmarks`, `nullclines` and
    `arrows` add those layers, and `runs` that many online runs. `patterns`, or patches of `image`,
    are the inputs to learn from, and `starts` adds a path from each of its rows. Each is an array,
    a DataFrame or a file's name. `field` is a VTK algorithm to take the model from.

    `size` is in inches, and `font` is a font's name or file, a size in points, or a pair of both.
    `ax` is axes of your own: one takes the plane, and two the plane and the chart.
    """
    from ._standalone.phase_plane import PhasePlane

    return PhasePlane(basins=basins, landmarks=landmarks, nullclines=nullclines, arrows=arrows,
                      runs=runs, patterns=patterns, image=image, starts=starts, field=field,
                      **arguments.with_rule(properties, field)
                      ).to_matplotlib(size=size, font=font, ax=ax)


def interact(**properties: Any) -> "Explorer":
    """plot(), live: choose a rule, drag its parameters, and click a start.

    It takes the arguments of plot(), but for `size`, `font` and `ax`. In a script, follow it with
    matplotlib.pyplot.show(). In a notebook, put `%matplotlib widget` before it.
    """
    from ._standalone.explorer import Explorer

    return Explorer(arguments.with_rule(properties, properties.get("field")))


def figure(*, basins: bool = False, landmarks: bool = False, nullclines: bool = False,
           arrows: bool = False, runs: int = 0, patterns: Any = None, image: Any = None,
           starts: Any = None, field: Any = None, **properties: Any) -> "Figure":
    """Builds what plot() draws from ParaView's views, in a new layout.

    The arguments are those of plot(), except that `field` is a proxy. With `field` or `patterns`,
    the figure chooses a TimeStep that suits the model, unless one is given.
    """
    _require_paraview("figure")
    from ._pages import from_data

    return from_data.figure(basins=basins, landmarks=landmarks, nullclines=nullclines,
                            arrows=arrows, runs=runs, patterns=patterns, image=image, starts=starts,
                            field=field, **arguments.with_rule(properties, field))


def figures() -> list["Figure"]:
    """Every figure in ParaView's session, such as those of a state file or of the macro."""
    _require_paraview("figures")
    from ._pages import phase_plane

    return phase_plane.figures()


def compare(rules: Sequence[str], *, basins: bool = False, landmarks: bool = False,
            nullclines: bool = False, arrows: bool = False, runs: int = 0, patterns: Any = None,
            image: Any = None, starts: Any = None, field: Any = None, **properties: Any) -> Any:
    """Puts a column for each rule side by side. The other arguments are those of plot().

    The result has `figures`, save() and to_matplotlib(). In ParaView the columns share every
    property but Rule, so one slider or click moves them all.
    """
    if isinstance(rules, str) or len(rules) == 0 or "Rule" in properties:
        raise ValueError("compare() takes its rules as a list, such as ['Hebbian', 'Oja'].")
    return _pages_for(field).compare(
        rules, basins=basins, landmarks=landmarks, nullclines=nullclines, arrows=arrows, runs=runs,
        patterns=patterns, image=image, starts=starts, field=field, **properties)


def diagram(*, patterns: Any = None, image: Any = None, field: Any = None,
            **properties: Any) -> Any:
    """Draws a weight's fixed points and cycles against a parameter.

    It takes the arguments of compute.sweep(), or an existing flow field as `field`. A parameter or
    a Range that is not given is chosen to suit the rule, and ComputeBasins is off. The result has
    `field`, `sweep`, save() and to_matplotlib().
    """
    return _pages_for(field).diagram(patterns=patterns, image=image, field=field,
                                     **arguments.with_rule(properties, field))


def stability_map(*, patterns: Any = None, image: Any = None, field: Any = None,
                  **properties: Any) -> Any:
    """Draws the regions of a plane of two parameters, and their borders.

    As diagram(), with the arguments of compute.stability_map(). The result has `map` for `sweep`.
    """
    return _pages_for(field).stability_map(patterns=patterns, image=image, field=field,
                                           **arguments.with_rule(properties, field))


def receptive_fields(network: Any = None, *, patterns: Any = None, image: Any = None,
                     **properties: Any) -> Any:
    """Shows a network's tiles beside its learning curves, or a cortex's map beside its paths.

    `network` is a proxy, a VTK algorithm or a result of compute. In its place, give the arguments
    of compute.network(). The result has `source`, save() and to_matplotlib().
    """
    if network is not None and (properties or patterns is not None or image is not None):
        raise TypeError("receptive_fields() takes a network, or the arguments to make one from, "
                        "but not both.")
    return _pages_for(network).receptive_fields(network, patterns=patterns, image=image,
                                                **arguments.with_rule(properties, network))


def show(source: Any, field: Any = None) -> Any:
    """Shows a proxy as its first Apply does: on a page of its own, or in its model's figure.

    A HebbianFigure makes the figure of `field`, and gives that. A trace of the menus calls this.
    """
    _require_paraview("show")
    from ._gui import menus

    return menus.show(source, field=field)


def restore(annotated: list[tuple[Any, dict[str, str]]]) -> None:
    """Makes the pages of a Python state file live again. That file ends with a call of this."""
    _require_paraview("restore")
    from ._gui import python_state

    python_state.restore(annotated)


def arrays(source: Any, port: int = 0) -> dict[str, columns.Array]:
    """Gives equally long arrays, ready for pandas.DataFrame, from a proxy or a VTK algorithm.

    A table gives its columns. Anything else gives a row for each point: w1, w2, w3, the point's
    arrays and those of its cell. An array of several components becomes Flow_1, Flow_2, ...
    """
    if not hasattr(source, "SMProxy") and not isinstance(source, vtkAlgorithm):
        raise TypeError(f"arrays() takes a source, a filter or a VTK algorithm, not {source!r}.")
    port = operator.index(port) or getattr(source, "Port", 0)
    if port not in range(source.GetNumberOfOutputPorts()):
        raise ValueError(f"port must be below {source.GetNumberOfOutputPorts()}, not {port}.")
    if isinstance(source, vtkAlgorithm):
        from ._engine import reports

        return columns.of(reports.update(source).GetOutputDataObject(port))
    from paraview import servermanager

    source.UpdatePipeline()
    if source.GetFieldDataInformation().GetArray(arguments.FAILED):
        raise ValueError(arguments.UNEXPLAINED)
    return columns.of(servermanager.Fetch(source, idx=port))


def _pages_for(given: Any) -> Any:
    is_plain = isinstance(given, vtkAlgorithm) or hasattr(type(given), "field_data")
    has_views = messages.in_paraview() and not is_plain
    return import_module("._pages.from_data" if has_views else "._standalone.pages", __package__)


def _require_paraview(function: str) -> None:
    if not messages.in_paraview():
        raise ImportError(f"{function}() needs ParaView with the plugin loaded: import "
                          "paraview.simple first. Without ParaView, plot() draws the same figure.")
