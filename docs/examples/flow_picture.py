"""Stock filters on a flow field: Surface LIC and glyphs, then paths on the landscape of wᵀQw."""
from paraview import simple

field = simple.HebbianFlowField(Rule="Oja", Correlation=-0.4)
flat, relief = (simple.CreateView("RenderView", UseColorPaletteForBackground=0, Background=[1] * 3,
                                  OrientationAxesVisibility=0, CameraParallelProjection=1)
                for _ in range(2))

texture = simple.Show(field, flat, Representation="Surface LIC", ColorMode="Blend",
                      LICIntensity=0.3, EnhanceContrast="LIC Only", Ambient=1, Diffuse=0)
simple.ColorBy(texture, ("POINTS", "Speed"))
speeds = simple.GetColorTransferFunction("Speed")
speeds.RGBPoints = [0, 1, 1, 1, 1, 0.7, 0.9, 1, 6, 0.25, 0.5, 1]
speeds.ColorSpace = "Diverging"
coarse = simple.ExtractSubset(Input=field, VOI=[5, 95, 5, 95, 0, 0], SampleRateI=6, SampleRateJ=6)
arrows = simple.Glyph(Input=coarse, GlyphType="Arrow", GlyphMode="All Points", ScaleFactor=0.13,
                      OrientationArray=["POINTS", "Flow"], ScaleArray=["POINTS", "No scale array"])
arrows.GlyphType.TipRadius = 0.17
arrows.GlyphType.ShaftRadius = 0.05
simple.Show(arrows, flat, ColorArrayName=["POINTS", ""], DiffuseColor=[0, 0, 0])

HEIGHT = dict(Scalars=["POINTS", "OutputVariance"], ScaleFactor=0.3, UseNormal=1, Normal=[0, 0, 1])
landscape = simple.WarpByScalar(Input=field, **HEIGHT)
simple.Show(landscape, relief, Representation="Surface", ColorArrayName=["POINTS", ""],
            DiffuseColor=[1, 1, 1], Ambient=0.2, Diffuse=0.75)
paths = simple.HebbianTrajectories(Model=field, StartType="Grid", GridResolution=9,
                                   NumberOfSteps=1000, TimeStep=0.01)
sampled = simple.ResampleWithDataset(SourceDataArrays=field, DestinationMesh=paths,
                                     PassCellArrays=1)
tubes = simple.Tube(Input=simple.WarpByScalar(Input=sampled, **HEIGHT), Radius=0.016)
simple.ColorBy(simple.Show(tubes, relief, Ambient=0.3), ("CELLS", "HebbianOutcome"))

layout = simple.CreateLayout("Flow")
layout.SplitHorizontal(0, 0.43)
layout.AssignView(1, flat)
layout.AssignView(2, relief)
layout.SetSize(1120, 480)
simple.Render(flat)
flat.CameraPosition = [0, 0, 10]
flat.CameraFocalPoint = [0, 0, 0]
flat.CameraParallelScale = 1.6
relief.CameraPosition = [-5, -7, 9]
relief.CameraFocalPoint = [0, 0, 0.8]
relief.CameraViewUp = [0, 0, 1]
relief.CameraParallelScale = 1.7
simple.SaveScreenshot("flow.png", layout, SeparatorColor=[1, 1, 1])
