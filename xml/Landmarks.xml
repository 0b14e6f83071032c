<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="HebbianLandmarks" label="Hebbian Landmarks"
      class="vtkHebbianLandmarks">
      <Documentation short_help="Fixed points, separatrices, nullclines, guides and cycles.">
        Finds the features that organise the flow, those on the bounds included: fixed points
        with their stability and growth rates, the borders between basins, the nullcline of each
        weight, guides (the eigenvectors of Q, Oja's circle and the box of bounds), and limit
        cycles. With three inputs the borders and nullclines become surfaces.
      </Documentation>
      <OutputPort index="0" name="Fixed Points"/>
      <OutputPort index="1" name="Separatrices"/>
      <OutputPort index="2" name="Nullclines"/>
      <OutputPort index="3" name="Guides"/>
      <OutputPort index="4" name="Cycles"/>

      @FieldInput@

      <IntVectorProperty name="Resolution" label="Resolution" command="SetResolution"
        number_of_elements="1" default_values="201">
        <IntRangeDomain name="range" min="2" max="1001"/>
        <Documentation>
          Grid points along each axis for tracing curves, with two inputs.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="VolumeResolution" label="Volume Resolution"
        command="SetVolumeResolution"
        number_of_elements="1" default_values="33">
        <IntRangeDomain name="range" min="2" max="129"/>
        <Documentation>
          Grid points along each axis for tracing surfaces, with three inputs.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <View type="None" port="2"/>
        <PipelineIcon name="GEOMETRY" port="2"/>
        <Visibility replace_input="0"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
