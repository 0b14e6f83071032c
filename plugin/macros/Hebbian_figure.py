"""Opens the figure of the selected flow field if there is one, else the manual's first figure."""
from paraview import simple

import hebbian_learning

selected = simple.GetActiveSource()
drawn = [figure.field for figure in hebbian_learning.figures()]
if selected and selected.GetXMLName().startswith("HebbianFlowField") and selected not in drawn:
    hebbian_learning.figure(field=selected)
else:
    hebbian_learning.figure(Rule="Bounded", Correlation=-0.4, basins=True)
