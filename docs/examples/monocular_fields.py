"""Under subtractive normalisation, each neuron keeps a few neighbouring inputs from one eye."""
from pathlib import Path

from paraview import simple

import hebbian_learning

RETINAS = Path(__file__).resolve().parents[2] / "data" / "two-retinas.csv"

table = simple.HebbianPatternFile(FileName=str(RETINAS))
network = simple.HebbianNetwork(Input=table, Rule="Subtractive", NumberOfNeurons=9)
hebbian_learning.receptive_fields(network).save("monocular-fields.png")
