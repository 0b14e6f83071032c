"""Looking at views, and using the mouse in them."""
import tempfile

import numpy as np
from paraview import simple
from PIL import Image

from hebbian_learning import figures
from hebbian_learning._paraview import scene, words

PURPLE, TEAL, WHITE, INK = (122, 59, 173), (0, 135, 140), (255, 255, 255), (26, 26, 26)


def part(figure, role):
    return scene.part(figure.plane_view, role)


def caption(figure):
    return words.text_of(part(figure, "caption"))


def legend(figure):
    return listed(part(figure, "legend").LookupTable)


def listed(colour_table):
    table = colour_table.GetClientSideObject()
    return [table.GetAnnotation(i) for i in range(table.GetNumberOfAnnotatedValues())]


def colour(outcome):
    channels = simple.GetColorTransferFunction("HebbianOutcome").IndexedColors
    return 255 * np.array(channels[3 * outcome:3 * outcome + 3])


def pixel_of(figure, *weights):
    """Where the view's axes put these weights. A map takes shares of its frame."""
    view = getattr(figure, "plane_view", figure)
    renderer = view.GetRenderer()
    stretch = 1 if scene.role_of(view) == "map" else view.AxesGrid.DataScale[:]
    renderer.SetWorldPoint(*np.multiply((*weights, 0)[:3], stretch), 1)
    renderer.WorldToDisplay()
    return np.round(renderer.GetDisplayPoint()[:2]).astype(int)


def screen(view, **options):
    """A view's pixels, indexed by x and y from the lower left."""
    with tempfile.TemporaryDirectory() as folder:
        simple.SaveScreenshot(f"{folder}/view.png", view, **options)
        return np.asarray(Image.open(f"{folder}/view.png").convert("RGB"))[::-1].swapaxes(0, 1)


def count(pixels, wanted):
    return np.all(np.abs(pixels.astype(int) - wanted) < 6, axis=-1).sum()


def drag(figure, start, end):
    interactor = figure.plane_view.GetInteractor()
    for position, event in ((start, "LeftButtonPress"), (end, "MouseMove"),
                            (end, "LeftButtonRelease")):
        interactor.SetEventInformation(*map(int, position))
        interactor.InvokeEvent(f"{event}Event")


def around(pixels, place, reach):
    x, y = place
    return pixels[x - reach:x + reach + 1, y - reach:y + reach + 1]


def pale(outcome):
    """A basin's colour in a figure."""
    return 0.86 * 255 + 0.14 * colour(outcome)


def reopened(folder):
    """The session's one figure, after a trip through a state file."""
    simple.SaveState(str(folder / "figure.pvsm"))
    simple.ResetSession()
    simple.LoadState(str(folder / "figure.pvsm"))
    figure, = figures()
    simple.Render(figure.plane_view)
    return figure
