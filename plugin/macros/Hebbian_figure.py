"""Opens the two-panel figure: of the selected flow field if there is one, else of Oja's rule."""
from paraview import simple

import hebbian_learning

selected = simple.GetActiveSource()
drawn = [figure.field for figure in hebbian_learning.figures()]
is_field = selected and selected.GetXMLName().startswith("HebbianFlowField")
hebbian_learning.figure(field=selected if is_field and selected not in drawn else None)
