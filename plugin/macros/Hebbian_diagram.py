"""Opens a bifurcation diagram: of the selected figure or flow field, or else of the BCM rule."""
from paraview import simple

import hebbian_learning

selected = simple.GetActiveSource()
selected = next((figure.field for figure in hebbian_learning.figures()
                 if selected and figure.controls == selected), selected)
if selected and selected.GetXMLName().startswith("HebbianFlowField"):
    hebbian_learning.diagram(field=selected[0])
else:
    hebbian_learning.diagram(Rule="BCM", SweptParameter="ThresholdTau")
