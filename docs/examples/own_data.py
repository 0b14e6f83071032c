"""Oja's rule on iris: centred patterns give the first principal component, raw ones the mean."""
from pathlib import Path

from paraview import simple

import hebbian_learning

IRIS = Path(__file__).resolve().parents[2] / "data" / "iris.csv"

table = simple.HebbianPatternFile(FileName=str(IRIS))
field = simple.HebbianFlowFieldFromPatterns(
    Input=table, Column1="sepal_width", Column2="petal_length", Preprocessing="Centered")
figure = hebbian_learning.figure(field=field, GridResolution=7, landmarks=True)
figure.save("iris-centered.png")

field.Preprocessing = "Raw"
figure.save("iris-raw.png")
