"""Where BCM settles, in the plane of the correlation and the threshold's time constant."""
import paraview.simple  # noqa: F401 (it loads the plugin, and so the next module)

import hebbian_learning

regions = hebbian_learning.stability_map(Rule="BCM", XParameter="Correlation", XRange=[-0.9, 0.9],
                                         YParameter="ThresholdTau", YRange=[0.1, 1.5])
regions.save("stability-map.png")
