"""The part of the random walk that runs inside ParaView: it chooses, and checks what it finds."""
import random
import sys
import time

from paraview import simple

import hebbian_learning
from hebbian_learning._common.layer_specs import SWITCHES
from hebbian_learning._paraview import compat, scene, tabs, undo, words

chance = random.Random()
figures_checked = 0
_remembered = None


def announce(number, move):
    print(f"move {number}: {move}, after {time.process_time():.0f} s", file=sys.stderr)


def _by_age(proxies):
    return sorted(proxies, key=lambda proxy: proxy.GetGlobalID())


def _sources(kind=""):
    return [source for source in _by_age(simple.GetSources().values())
            if source.GetXMLName().startswith(kind)]


def _use(source):
    source.UpdatePipeline()
    simple.SetActiveSource(source)


@undo.one_step("Make a field")
def select_field(**wanted):
    fields = [field for field in _sources("HebbianFlowField")
              if all(getattr(field, name) == value for name, value in wanted.items())]
    _use(chance.choice(fields) if fields else simple.HebbianFlowField(**wanted))


@undo.one_step("Make patterns")
def select_patterns():
    """With a file in it, a state would ask for that when it is loaded."""
    picture = simple.Wavelet(WholeExtent=[0, 20, 0, 20, 0, 0])
    _use(simple.HebbianImagePatches(Input=picture, PatchSize=3, NumberOfPatches=50))


def select_figure():
    figures = [figure for figure in hebbian_learning.figures() if figure.controls]
    figure = chance.choice(figures) if figures else hebbian_learning.figure()
    simple.SetActiveView(figure.plane_view)
    simple.SetActiveSource(figure.controls)
    return figure


def select_leaf():
    used = [scene.upstream(source) for source in _sources()]
    leaves = [source for source in _sources() if source not in used]
    if leaves:
        simple.SetActiveSource(chance.choice(leaves))
    else:
        select_field()


@undo.one_step("Shrink")
def shrink(**properties):
    compat.assign(simple.GetActiveSource(), **properties)


def click_a_start():
    view = select_figure().plane_view
    view.StillRender()
    mouse = view.GetInteractor()
    mouse.SetEventPosition(*(int(chance.uniform(0.4, 0.5) * side) for side in view.ViewSize))
    mouse.InvokeEvent("LeftButtonPressEvent")
    mouse.InvokeEvent("LeftButtonReleaseEvent")


@undo.one_step("Hide or show")
def hide_or_show():
    displays = [display for view in _by_age(simple.GetViews())
                for role, display in scene.displays(view) if "legend" not in role]
    if displays:
        display = chance.choice(displays)
        display.Visibility = 1 - display.Visibility
        simple.RenderAllViews()


@undo.one_step("Close View")
def close_a_view():
    if views := _by_age(simple.GetViews()):
        simple.Delete(chance.choice(views))


def check(can_undo=None):
    """Each figure that can be seen shows its own model."""
    global figures_checked
    assert can_undo in (None, bool(undo.stack().CanUndo())), "A step came back after its Undo."
    layout = simple.GetActiveView() and simple.GetLayout()
    for figure in hebbian_learning.figures():
        if figure.layout != layout:
            continue
        parts = scene.parts(figure.plane_view)
        if "caption" in parts:
            caption = words.text_of(parts["caption"]).replace("−", "-")
            assert caption.startswith(str(figure.field.Rule).strip("'")), caption
            assert f"q = {figure.field.Correlation:.3g}" in caption, caption
        for name, roles in SWITCHES.items() if figure.controls else ():
            is_shown = any(parts[role].Visibility for role in roles if role in parts)
            assert getattr(figure.controls, name) == is_shown, name
        for name in ("Rule", "Correlation") if figure.controls else ():
            assert str(getattr(figure.controls, name)) == str(getattr(figure.field, name)), name
        if figure.grid:
            _check_link(figure.trajectory, figure.grid)
        figures_checked += 1


@undo.unrecorded()
def _check_link(path, grid):
    for steps in (path.NumberOfSteps + 1, path.NumberOfSteps):
        path.NumberOfSteps = steps
        assert grid.NumberOfSteps == steps


def _summary():
    sources = [(name, [str(getattr(source, setting)) for setting in ("Rule", "Correlation", "Start")
                       if compat.has(source, setting)])
               for (name, _), source in simple.GetSources().items()]
    views = [(str(scene.role_of(view)), sorted(
        (role, display.Visibility or display.SMProxy.HasAnnotation(tabs.WAITING))
        for role, display in scene.displays(view)))
        for view in simple.GetViews() if scene.role_of(view)]
    return sorted(sources), sorted(views)


def remember():
    global _remembered
    _remembered = _summary()


def compare_with_remembered():
    assert _summary() == _remembered, f"\n{_summary()}\nwas\n{_remembered}"
