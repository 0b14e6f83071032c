<!-- The input of every filter that works on a model. -->
<InputProperty name="Input" label="Input" command="SetInputConnection">
  <ProxyGroupDomain name="groups">
    <Group name="sources"/>
    <Group name="filters"/>
  </ProxyGroupDomain>
  <DataTypeDomain name="input_type">
    <DataType value="vtkImageData"/>
  </DataTypeDomain>
  <Documentation>
    A Hebbian flow field. Its rule, parameters and window are used, not its grid.
  </Documentation>
</InputProperty>
