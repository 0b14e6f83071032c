<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="HebbianTrajectories" label="Hebbian Trajectories"
      class="vtkHebbianTrajectories">
      <Documentation short_help="Paths of the weights as they learn.">
        Follows the weights from one start, or from a grid of starts, and colours each path by
        where it leads. The outputs are the paths, markers at their starts and ends, and the
        first path as a table against time.
      </Documentation>
      <OutputPort index="0" name="Trajectories"/>
      <OutputPort index="1" name="Markers"/>
      <OutputPort index="2" name="Time Series"/>

      <!-- paraview.simple hands the active source to whichever property has port index 0, which
           would replace the model unasked. -->
      <InputProperty name="Model" label="Model" command="SetModelConnection" port_index="1"
        panel_widget="input_selector" panel_visibility="default" null_on_empty="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <Documentation>
          Optional: a Hebbian flow field whose rule, parameters and window replace this source's
          own.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      @Rule@
      @Correlations@
      @Parameters@
      @Window@

      <IntVectorProperty name="StartType" label="Start Type" command="SetStartType"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Point"/>
          <Entry value="1" text="Grid"/>
        </EnumerationDomain>
        <Documentation>
          Follow one path from Start, or many from a grid across the window.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Start" label="Start" command="SetStart"
        number_of_elements="3" default_values="0.4 0.2 0">
        <Documentation>
          The first weights (w1, w2, w3). Two inputs ignore w3.
        </Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Start" panel_widget="InteractiveHandle">
        <Property function="WorldPosition" name="Start"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="StartType" value="0"/>
        </Hints>
      </PropertyGroup>

      <IntVectorProperty name="GridResolution" label="Grid Resolution" command="SetGridResolution"
        number_of_elements="1" default_values="11">
        <IntRangeDomain name="range" min="2" max="51"/>
        <Documentation>
          Starts along each axis of the window, both ends included.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="StartType" value="1"/>
        </Hints>
      </IntVectorProperty>

      @Steps@
      @Paths@
      @OutcomeTolerance@
      @Limits@

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <View type="XYChartView" port="2"/>
        <Visibility replace_input="0"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
