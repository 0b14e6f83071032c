"""The bounded rule's basins and fixed points as q runs from -1 to 1."""
from paraview import simple

BLACK = [0.1, 0.1, 0.1]

field = simple.HebbianFlowField(Rule="Bounded")
sweep = simple.HebbianSweep(Input=field, SweptParameter="Correlation", Range=[-1, 1])

space = simple.CreateRenderView(UseColorPaletteForBackground=0, Background=[1, 1, 1],
                                OrientationAxesVisibility=0, CameraParallelProjection=1)
simple.SetProperties(space.AxesGrid, Visibility=1, XTitle="w1", YTitle="w2", ZTitle="q",
                     GridColor=BLACK)
for axis, ticks in zip("XYZ", ([0.5, 1], [0.5, 1], [-0.5, 0, 0.5])):
    simple.SetProperties(space.AxesGrid, **{
        f"{axis}TitleColor": BLACK, f"{axis}TitleFontSize": 20, f"{axis}LabelColor": BLACK,
        f"{axis}LabelFontSize": 16, f"{axis}AxisUseCustomLabels": 1, f"{axis}AxisLabels": ticks})

slices = simple.Slice(Input=simple.OutputPort(sweep, 1), SliceOffsetValues=[-0.8, -0.4, 0.4])
slices.SliceType.Origin, slices.SliceType.Normal = [0, 0, 0], [0, 0, 1]
simple.ColorBy(simple.Show(slices, space, Opacity=0.6, Ambient=1, Diffuse=0),
               ("POINTS", "HebbianOutcome"))
stable = simple.Threshold(Input=sweep, Scalars=["POINTS", "Stability"], LowerThreshold=0,
                          UpperThreshold=0)
for branches, width in ((sweep, 1.5), (stable, 6)):
    simple.Show(branches, space, ColorArrayName=["POINTS", ""], AmbientColor=BLACK, Ambient=1,
                Diffuse=0, LineWidth=width)

chart = simple.CreateXYPlotView(BottomAxisTitle="q", LeftAxisTitle="share of the square\n ",
                                BottomAxisLabelFontSize=16, LeftAxisLabelFontSize=16,
                                LegendFontSize=16, LegendLocation="Right")
table = simple.GetColorTransferFunction("HebbianOutcome")
curves = simple.Show(simple.OutputPort(sweep, 2), chart, UseIndexForXAxis=0, XArrayName="Parameter")
outcomes = {f"Outcome{value}": value for value in (1, 2, 3)}
curves.SeriesVisibility = list(outcomes)
curves.SeriesLabel = [word for column, value in outcomes.items()
                      for word in (column, table.Annotations[2 * value + 1])]
curves.SeriesColor = [str(word) for column, value in outcomes.items()
                      for word in (column, *table.IndexedColors[3 * value:3 * value + 3])]
# The two winners have equal shares, so one curve lies on the other.
curves.SeriesLineThickness = ["Outcome1", "4", "Outcome2", "8", "Outcome3", "3"]

layout = simple.CreateLayout("Sweep")
layout.SplitHorizontal(0, 0.58)
layout.AssignView(1, space)
layout.AssignView(2, chart)
layout.SetSize(1400, 600)
simple.Render(space)
simple.SetProperties(space, CameraFocalPoint=[0.5, 0.5, 0], CameraPosition=[-5, 2.5, 4],
                     CameraViewUp=[0, 1, 0], CameraParallelScale=1.0)
simple.SaveScreenshot("sweep.png", layout, SeparatorColor=[1, 1, 1])
