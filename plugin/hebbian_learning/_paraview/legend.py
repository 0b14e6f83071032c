"""The legend of outcomes: the models' own words, unless the user has typed others."""
from typing import Optional

from paraview import simple

from .._common import palettes
from .._common.palettes import Colour
from .._engine.engine import outcome_name
from . import compat, scene
from .scene import Model, Proxy


def shared_table() -> Proxy:
    return scene.colour_table(palettes.OUTCOME) or simple.GetColorTransferFunction(palettes.OUTCOME)


def key(table: Proxy) -> dict[int, tuple[str, Colour]]:
    """The label and colour of each value in a categorical colour table."""
    words, channels = table.Annotations[:], table.IndexedColors[:]
    colours = zip(channels[0::3], channels[1::3], channels[2::3])
    return {int(float(value)): (label, colour)
            for value, label, colour in zip(words[::2], words[1::2], colours)}


def labels(models: list[Model]) -> dict[int, str]:
    """Words for each value of the shared table. Models that disagree get the general name."""
    table = shared_table()
    written = scene.recall(table, "Labels") or {}
    found = {}
    for value, (label, _) in key(table).items():
        general = outcome_name(value)
        own = {model.labels[value] for model in models if value in model.labels}
        typed = label not in (general, written.get(str(value)))
        found[value] = label if typed else own.pop() if len(own) == 1 else general
    return found


def show_only(table: Proxy, words: dict[int, str], outcomes: list[int]) -> None:
    scene.suggest(table, Annotations=[str(word) for pair in words.items() for word in pair],
                  ActiveAnnotatedValues=[str(value) for value in outcomes])


def fit_basins(display: Proxy) -> None:
    """Gives an image the outcomes' colours as steps, which map ten times as fast as categories."""
    table, colours = display.LookupTable, key(shared_table())
    if table and table == scene.colour_table(palettes.BASIN):
        steps = [number for value, (_, colour) in sorted(colours.items())
                 for edge in (value - 0.49, value + 0.49) for number in (edge, *colour)]
        scene.suggest(table, AutomaticRescaleRangeMode="Never", RGBPoints=steps, ColorSpace="RGB",
                      UseAboveRangeColor=1, AboveRangeColor=palettes.OUTCOME_COLOURS[0])


def fit_shared() -> None:
    """Lists the outcomes of whatever is coloured with the shared table, in any view."""
    table = shared_table()
    models, outcomes = [], set()
    for view in simple.GetRenderViews():
        for display in view.Representations:
            if _is_coloured_by(table, display):
                source = scene.source_of(display)
                if model := _model_behind(source):
                    models.append(model)
                    outcomes.update(model.outcomes)
                elif array := display.GetArrayInformationForColorArray():
                    low, high = array.GetComponentRange(0)
                    outcomes.update(value for value in key(table) if low <= value <= high)
    if not outcomes:
        return
    before, words = key(table), labels(models)
    written = scene.recall(table, "Labels") or {}
    written.update({str(value): word for value, word in words.items() if word != before[value][0]})
    if scene.remember(table, "Labels", written):
        table.Annotations = [str(word) for pair in words.items() for word in pair]
    scene.suggest(table, ShowCategoricalColorsinDataRangeOnly=1,
                  ActiveAnnotatedValues=[str(value) for value in sorted(outcomes)])


def _is_coloured_by(table: Proxy, display: Proxy) -> bool:
    return bool(compat.has(display, "ColorArrayName") and display.Visibility
                and display.ColorArrayName[1] and display.LookupTable == table)


def model_of(source: Proxy) -> Optional[Model]:
    """The model on a Hebbian filter's smallest output, fetched once for each update."""
    held = vars(source.SMProxy)
    if "hebbian_models" not in held:
        models: list[Optional[Model]] = []
        held["hebbian_models"] = models
        source.SMProxy.AddObserver("UpdateDataEvent", lambda *_: models.clear())
    if not held["hebbian_models"]:
        port = min(range(source.GetNumberOfOutputPorts()),
                   key=lambda port: source[port].GetDataInformation().GetMemorySize())
        model = scene.read_model(source, port)
        held["hebbian_models"].append(model)
    return held["hebbian_models"][0]


def model_of_figure(view: Proxy, of_paths: Model) -> Model:
    """With the outcomes of the layers that show one moment of a model that changes."""
    parts = scene.parts(view) if of_paths.has_time else {}
    sources = [scene.source_of(parts[role]) for role in ("basins", "fixed")
               if role in parts and parts[role].Visibility]
    for source in sources:
        source.UpdatePipeline()
    return of_paths.with_outcomes_of(map(model_of, sources)) if sources else of_paths


def _model_behind(source: Optional[Proxy]) -> Optional[Model]:
    while source and not source.GetXMLName().startswith("Hebbian"):
        source = scene.upstream(source)
    return model_of(source) if source else None
