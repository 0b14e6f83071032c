"""Runs in ParaView's Python shell, and reports what the window holds without updating it."""
import json
import sys

from paraview import simple

import hebbian_learning
from hebbian_learning import scene, words

# The shell would keep a traceback to itself.
sys.stderr = sys.__stderr__


def note(name, value):
    with open("notes.json", "a") as notes:
        print(json.dumps([name, value]), file=notes)


def end_of(trajectory):
    paths = trajectory.GetClientSideObject().GetOutputDataObject(0)
    return paths.GetPoint(paths.GetNumberOfPoints() - 1)[:2]


def table_column(port, name):
    """A column of one of the selected filter's tables."""
    table = simple.GetActiveSource().GetClientSideObject().GetOutputDataObject(port)
    return [table.GetValueByName(row, name).ToDouble() for row in range(table.GetNumberOfRows())]


def displays():
    """The visible displays of each kind of view."""
    return {view.GetXMLName(): [display for display in view.Representations if display.Visibility]
            for view in simple.GetViews()}


def legends():
    return [bar.LookupTable.Annotations[1:10:2] for bar in displays()["RenderView"]
            if bar.GetXMLName() == "ScalarBarWidgetRepresentation"]


def charts():
    return [[*chart.XArrayName, *chart.SeriesVisibility] for chart in displays()["XYChartView"]]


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
