"""Sanger's rule finds the principal components of a photograph's patches, one after another."""
from pathlib import Path

from paraview import simple

import hebbian_learning

GRAVEL = Path(__file__).resolve().parents[2] / "data" / "gravel.png"

patches = simple.HebbianImagePatches(Input=simple.PNGSeriesReader(FileNames=[str(GRAVEL)]))
network = simple.HebbianNetwork(Input=patches, Rule="Sanger", NumberOfNeurons=9)
hebbian_learning.receptive_fields(network).save("principal-components.png")
