"""The bounded rule's basins and fixed points as q passes through zero."""
from paraview import simple

INK = [0.1, 0.1, 0.1]
# Stretching the axis of q keeps the slices apart.
STRETCH = [1, 1, 2]

field = simple.HebbianFlowField(Rule="Bounded")
sweep = simple.HebbianSweep(Input=field, SweptParameter="Correlation", Range=[-0.9, 0.4],
                            NumberOfValues=131)

space = simple.CreateView("RenderView", UseColorPaletteForBackground=0, Background=[1, 1, 1],
                          OrientationAxesVisibility=0, CameraParallelProjection=1)
space.AxesGrid.Visibility = 1
space.AxesGrid.XTitle = " \n \n \n$w_1$"
space.AxesGrid.YTitle = "$w_2$"
space.AxesGrid.ZTitle = " \n \n \n$q$"
space.AxesGrid.GridColor = INK
space.AxesGrid.DataScale = STRETCH
space.AxesGrid.ShowTicks = 0
space.AxesGrid.AxesToLabel = 0b100001
for axis, ticks in zip("XYZ", ([0, 1], [1], [-0.8, -0.3, 0, 0.2])):
    for name, value in dict(TitleColor=INK, TitleFontSize=24, LabelColor=INK, LabelFontSize=16,
                            AxisUseCustomLabels=1, AxisLabels=ticks).items():
        setattr(space.AxesGrid, axis + name, value)

slices = simple.Slice(Input=simple.OutputPort(sweep, 1), SliceOffsetValues=[-0.8, -0.3, 0.2])
slices.SliceType.Origin, slices.SliceType.Normal = [0, 0, 0], [0, 0, 1]
simple.ColorBy(simple.Show(slices, space, Opacity=0.55, Ambient=1, Diffuse=0, Scale=STRETCH),
               ("POINTS", "HebbianOutcome"))
stable = simple.Threshold(Input=sweep, Scalars=["POINTS", "Stability"], AllScalars=0)
stable.LowerThreshold = stable.UpperThreshold = 0
for branches, width in ((sweep, 2), (stable, 6)):
    simple.Show(branches, space, ColorArrayName=["POINTS", ""], AmbientColor=INK, Ambient=1,
                Diffuse=0, LineWidth=width, Scale=STRETCH)

chart = simple.CreateView("XYChartView", BottomAxisTitle="q", LegendLocation="TopLeft",
                          LeftAxisTitle="share of the square\n ", LegendFontSize=16,
                          BottomAxisLabelFontSize=16, BottomAxisTitleBold=0,
                          LeftAxisLabelFontSize=16, LeftAxisTitleBold=0, LeftAxisUseCustomRange=1,
                          LeftAxisRangeMinimum=-0.03, LeftAxisRangeMaximum=1.03)
chart.GetRenderWindow().SetMultiSamples(0)
simple.Show(simple.OutputPort(sweep, 2), chart)

layout = simple.CreateLayout("Sweep")
layout.SplitHorizontal(0, 0.62)
layout.AssignView(1, space)
layout.AssignView(2, chart)
layout.SetSize(1400, 600)
simple.Render(space)
space.CameraFocalPoint = [0.5, 0.45, -0.5]
space.CameraPosition = [-5.5, 3, 4.5]
space.CameraViewUp = [0, 1, 0]
space.CameraParallelScale = 1.2
simple.SaveScreenshot("sweep.png", layout, SeparatorColor=[1, 1, 1])
