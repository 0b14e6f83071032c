"""Opens a bifurcation diagram: of the selected flow field if there is one, else of the BCM rule."""
from paraview import simple

import hebbian_learning

selected = simple.GetActiveSource()
if selected and selected.GetXMLName().startswith("HebbianFlowField"):
    hebbian_learning.diagram(field=selected[0])
else:
    hebbian_learning.diagram(Rule="BCM", SweptParameter="ThresholdTau")
