"""Learning one pattern at a time scatters round the averaged path."""
from paraview import simple

import hebbian_learning

figure = hebbian_learning.figure(Rule="Oja", AutomaticWindow=False, Window=[0, 1.4, -1, 0.4])
runs = simple.HebbianOnlineLearning(Input=figure.field, Start=figure.trajectory.Start,
                                    LearningRate=0.01, NumberOfPresentations=1000, NumberOfRuns=12)

simple.Hide(figure.grid, figure.plane_view)
simple.Show(runs, figure.plane_view, ColorArrayName=["CELLS", ""], AmbientColor=[0.2, 0.2, 0.2],
            Ambient=1, Diffuse=0, Opacity=0.4)
first_run = simple.Show(simple.OutputPort(runs, 2), figure.time_view, UseIndexForXAxis=0,
                        XArrayName="Time")
first_run.SeriesVisibility = ["w1", "w2"]
first_run.SeriesColor = ["w1", "0.3", "0.3", "0.3", "w2", "0.3", "0.3", "0.3"]
first_run.SeriesLineThickness = ["w1", "1", "w2", "1"]
first_run.SeriesLabel = ["w1", "one run", "w2", ""]
figure.save("online.png")
