"""A sheet of coupled two-eyed cells forms ocular-dominance stripes."""
from paraview import simple

import hebbian_learning

cell = simple.HebbianFlowField(Rule="Subtractive", Correlation=0.4)
cortex = simple.HebbianCortex(Input=cell)
hebbian_learning.receptive_fields(cortex).save("stripes.png")
