"""Opens a bifurcation diagram: of the selected model or the open figure, or else of BCM."""
from paraview import simple

import hebbian_learning

selected, figures = simple.GetActiveSource(), hebbian_learning.figures()
tab = simple.GetActiveView() and simple.GetLayout()
models = [selected, getattr(selected, "Model", None), getattr(selected, "Input", None),
          *(figure.field for figure in figures if figure.controls == selected),
          *(figure.field for figure in figures if figure.layout == tab)]
fields = [model for model in models
          if hasattr(model, "GetXMLName") and model.GetXMLName().startswith("HebbianFlowField")]
if fields:
    hebbian_learning.diagram(field=fields[0][0])
else:
    hebbian_learning.diagram(Rule="BCM", SweptParameter="ThresholdTau")
