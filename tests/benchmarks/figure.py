"""The figure with basins and landmarks, beside what ParaView needs for any two views."""
import itertools
import statistics
import subprocess

from measure import Q, seconds
from paraview import simple as pv

import hebbian_learning

BARE = """
view, chart = simple.CreateView("RenderView"), simple.CreateView("XYChartView")
view.ViewSize, chart.ViewSize = [812, 600], [588, 600]
line = simple.Elevation(Input=simple.Line())
simple.Show(line, view), simple.Show(line, chart)
"""
FIGURE = """
import hebbian_learning
figure = hebbian_learning.figure(basins=True, landmarks=True)
view, chart = figure.plane_view, figure.time_view
"""


def report(job, ours, plain):
    print(f"| {job} | {ours:.3f} s | {plain:.3f} s | {ours / plain:.2f} |", flush=True)


def first_picture(script):
    """The time that a new process takes to draw both views, once ParaView has loaded."""
    return float(subprocess.check_output(["pvpython", "--dr", "--no-mpi", "-c", (
        f"import time\nfrom paraview import simple\nstart = time.perf_counter()\n{script}"
        "view.StillRender(), chart.StillRender()\nprint(time.perf_counter() - start)")]))


def opening():
    # In turns, so that both meet the same load.
    times = [(first_picture(FIGURE), first_picture(BARE)) for _ in range(5)]
    report("opening, beside a line in a render view and a chart",
           *map(statistics.median, zip(*times)))


def change_of_q():
    figure = hebbian_learning.figure(basins=True, landmarks=True)
    values = itertools.count(Q, 0.001)

    def redraw():
        pv.Render(figure.plane_view)
        pv.Render(figure.time_view)

    def move_the_slider():
        figure.field.Correlation = next(values)
        redraw()

    times = [(seconds(move_the_slider, 3), seconds(redraw, 3)) for _ in range(5)]
    report("a change of q, beside a redraw", *map(statistics.median, zip(*times)))


JOBS = [opening, change_of_q]
