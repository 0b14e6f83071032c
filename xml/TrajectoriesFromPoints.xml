<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="HebbianTrajectoriesFromPoints" label="Hebbian Trajectories From Points"
      class="vtkHebbianTrajectoriesFromPoints">
      <Documentation short_help="Paths of the weights from the points of a data set.">
        Follows the weights from every point of a data set, under the model of a Hebbian flow
        field. The outputs are those of Hebbian Trajectories.
      </Documentation>
      <OutputPort index="0" name="Trajectories"/>
      <OutputPort index="1" name="Markers"/>
      <OutputPort index="2" name="Time Series"/>

      @FieldInput@

      <InputProperty name="Starts" label="Starts" command="SetStartsConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          Any data set. Each of its points (x, y, z) is a start (w1, w2, w3).
        </Documentation>
      </InputProperty>

      @Steps@
      @Paths@
      @OutcomeTolerance@

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <View type="XYChartView" port="2"/>
        <Visibility replace_input="0"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
