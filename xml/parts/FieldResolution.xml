<!-- The grid of a flow field. -->
<IntVectorProperty name="Resolution" label="Resolution" command="SetResolution"
  number_of_elements="1" default_values="101">
  <IntRangeDomain name="range" min="2" max="501"/>
  <Documentation>
    Grid points along each axis of the window, both ends included. Hebbian filters use the
    exact model, so this grid does not affect their accuracy.
  </Documentation>
</IntVectorProperty>
