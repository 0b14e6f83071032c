"""Draws the figure for the sample data in the folder that the argument names."""
import sys
from pathlib import Path

from paraview import simple

import hebbian_learning

table = simple.HebbianPatternFile(FileName=str(Path(sys.argv[1], "iris.csv")))
field = simple.HebbianFlowFieldFromPatterns(Input=table, Preprocessing="Centered")
figure = hebbian_learning.figure(field=field)
assert figure.grid.GetDataInformation().GetNumberOfCells() == 11 * 11
figure.save("iris.png")
figure.save("iris.pdf")
