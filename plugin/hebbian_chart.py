"""The view of the weights against time."""
import hebbian_scene as scene
import hebbian_style as style
from hebbian_scene import Proxy


def create_time_view(trajectory: Proxy) -> Proxy:
    from paraview import simple

    view = scene.tag(simple.CreateXYPlotView(), "time")
    simple.SetProperties(view, BottomAxisTitle="time", LeftAxisTitle="weight",
                         LegendFontSize=style.CAPTION_SIZE, LegendSymbolWidth=25)
    for side in ("Left", "Bottom"):
        simple.SetProperties(view, **{
            f"Show{side}AxisGrid": 0, f"{side}AxisColor": style.FRAME,
            f"{side}AxisLabelColor": style.INK, f"{side}AxisLabelFontSize": style.LABEL_SIZE,
            f"{side}AxisTitleColor": style.INK, f"{side}AxisTitleFontSize": style.CAPTION_SIZE,
            f"{side}AxisTitleBold": 0})
    scene.tag(simple.Show(simple.OutputPort(trajectory, scene.SERIES_PORT), view,
                          "XYChartRepresentation", UseIndexForXAxis=0, XArrayName="Time"), "series")
    return view


def fit(view: Proxy) -> None:
    """Shows the columns that the trajectory has now: w3 and BCM's threshold come and go."""
    display = scene.parts(view)["series"]
    columns = display.Input.GetDataInformation().GetRowDataInformation()
    series = [entry for entry in style.SERIES if columns.GetArrayInformation(entry[0])]
    names = [name for name, _, _ in series]
    if series and scene.remember(display, "Series", names):
        width = str(style.LAYERS["path"].size)
        display.SeriesVisibility = names
        display.SeriesLabel = [word for name, label, _ in series for word in (name, label)]
        display.SeriesColor = [str(word) for name, _, colour in series for word in (name, *colour)]
        display.SeriesLineThickness = [word for name in names for word in (name, width)]
