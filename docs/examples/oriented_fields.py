"""BCM neurons that see whitened patches of a photograph each come to prefer one short bar."""
from pathlib import Path

from paraview import simple

import hebbian_learning

GRAVEL = Path(__file__).resolve().parents[2] / "data" / "gravel.png"

patches = simple.HebbianImagePatches(Input=simple.PNGSeriesReader(FileNames=[str(GRAVEL)]))
network = simple.HebbianNetwork(Input=patches, Rule="BCM", Preprocessing="Whitened",
                                NumberOfNeurons=4)
hebbian_learning.receptive_fields(network).save("oriented-fields.png")
