"""Runs in ParaView's Python shell, and reports what the window holds without updating it."""
import json
import sys
from collections import defaultdict

import numpy as np
from paraview import simple
from paraview.modules.vtkRemotingSettings import vtkPVGeneralSettings
from vtkmodules.vtkCommonCore import vtkUnsignedCharArray

import hebbian_learning
import looking
from hebbian_learning._paraview import scene, undo, words

# The shell would keep a traceback to itself.
sys.stderr = sys.__stderr__


def run(statement):
    """The shell clears the undo stack after each line. This puts back what was on it."""
    exec(statement, globals())
    stack, steps = undo.stack(), []
    undone = stack.GetNumberOfRedoSets()
    for _ in range(undone):
        stack.PopRedoStack()
    while stack.CanUndo():
        steps.insert(0, (stack.GetUndoSetLabel(0), stack.GetNextUndoSet()))
        stack.PopUndoStack()

    def restore(*_):
        stack.RemoveObserver(observer)
        for step in steps:
            stack.Push(*step)
        for _ in range(undone):
            stack.PopUndoStack()
        steps.clear()

    observer = stack.AddObserver("ModifiedEvent", restore)


def note(name, value):
    with open("notes.json", "a") as notes:
        print(json.dumps([name, value]), file=notes)


def end_of(trajectory):
    paths = trajectory.GetClientSideObject().GetOutputDataObject(0)
    return paths.GetPoint(paths.GetNumberOfPoints() - 1)[:2]


def table_column(port, name, source=None):
    """A column of one of a filter's tables; by default the selected filter's."""
    table = (source or simple.GetActiveSource()).GetClientSideObject().GetOutputDataObject(port)
    return [table.GetValueByName(row, name).ToDouble() for row in range(table.GetNumberOfRows())]


def views_in_tab():
    return sorted(simple.GetViewsInLayout(), key=lambda view: view.GetXMLName())


def displays():
    """The visible displays of each kind of view in the open tab."""
    shown = defaultdict(list)
    for view in views_in_tab():
        shown[view.GetXMLName()] += [display for display in view.Representations
                                     if display.Visibility]
    return shown


def legends():
    return [looking.listed(bar.LookupTable) for bar in displays()["RenderView"]
            if bar.GetXMLName() == "ScalarBarWidgetRepresentation"]


def charts():
    return [[*chart.XArrayName, *chart.SeriesVisibility] for chart in displays()["XYChartView"]]


def views():
    return [view.GetXMLName() for view in views_in_tab()]


def select(name):
    simple.SetActiveSource(simple.FindSource(name))


def select_port(source, port):
    selection = source.GetSessionProxyManager().GetSelectionModel("ActiveSources")
    selection.SetCurrentProxy(source.SMProxy.GetOutputPort(port), selection.CLEAR_AND_SELECT)


def on_screen(view):
    """What the view last drew, by x and y from its lower left. A screenshot would draw anew."""
    window, pixels = view.GetRenderWindow(), vtkUnsignedCharArray()
    width, height = window.GetSize()
    window.GetPixelData(0, 0, width - 1, height - 1, 1, pixels, 0)
    return np.array(memoryview(pixels), int).reshape(height, width, 3).swapaxes(0, 1)


def colours_at(*places):
    """The median of a small patch, which a thin line does not change."""
    view = simple.GetActiveView()
    patches = [looking.around(on_screen(view), looking.pixel_of(view, *place), 2)
               for place in places]
    return np.median(patches, axis=(1, 2)).tolist()


def inked_cells():
    """The share of dark pixels in each cell of a 4 by 4 grid over the default window."""
    view = simple.GetActiveView()
    (left, bottom), (right, top) = (looking.pixel_of(view, side, side) for side in (-1.5, 1.5))
    dark = on_screen(view)[left:right, bottom:top].max(axis=-1) < 60
    return [cell.mean() for strip in np.array_split(dark, 4)
            for cell in np.array_split(strip, 4, axis=1)]


def weights_at(view, x, y):
    """The weights under a place, given in shares of the view from its upper left."""
    width, height = view.ViewSize
    across = 2 * view.CameraParallelScale
    return [view.CameraFocalPoint[0] + (x - 0.5) * across * width / height,
            view.CameraFocalPoint[1] + (0.5 - y) * across]


def figure_state(place=(0.5, 0.5)):
    figure, = hebbian_learning.figures()
    view = figure.plane_view
    parts = scene.parts(view)
    return dict(caption=words.text_of(parts["caption"]),
                frame=view.AxesGrid.CustomBounds[:4],
                outcomes=list(parts["legend"].LookupTable.ActiveAnnotatedValues),
                lowest_in_chart=figure.time_view.LeftAxisRangeMinimum,
                start=figure.trajectory.Start[:2], end=end_of(figure.trajectory),
                under_mouse=weights_at(view, *place))


def is_auto_apply_on():
    return vtkPVGeneralSettings.GetInstance().GetAutoApply()


def undo_steps():
    return list(map(undo.stack().GetUndoSetLabel, range(undo.stack().GetNumberOfUndoSets())))
