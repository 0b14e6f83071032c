<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="HebbianOnlineLearning" label="Hebbian Online Learning"
      class="vtkHebbianOnlineLearning">
      <Documentation short_help="Learning from one pattern at a time.">
        Applies the rule after each pattern, which shows the jitter that averaging removes. The
        patterns are the rows of the table behind the flow field, or else BCM's own, or else
        Gaussian with correlation matrix Q. The outputs are the runs, their markers, the first
        run against time, and the mean and spread of all runs beside the averaged path.
      </Documentation>
      <OutputPort index="0" name="Trajectories"/>
      <OutputPort index="1" name="Markers"/>
      <OutputPort index="2" name="Time Series"/>
      <OutputPort index="3" name="Ensemble"/>
      <OutputPort index="4" name="Band"/>

      @FieldInput@

      <DoubleVectorProperty name="Start" label="Start" command="SetStart"
        number_of_elements="3" default_values="0.4 0.2 0">
        <Documentation>
          The first weights (w1, w2, w3). Two inputs ignore w3.
        </Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Start" panel_widget="InteractiveHandle">
        <Property function="WorldPosition" name="Start"/>
      </PropertyGroup>

      <DoubleVectorProperty name="LearningRate" label="Learning Rate" command="SetLearningRate"
        number_of_elements="1" default_values="0.01">
        <DoubleRangeDomain name="range" min="0.0001" max="0.1"/>
        <Documentation>
          The size of the step taken for each pattern. Each advances time by Learning Rate times
          Tau.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="NumberOfPresentations" label="Number Of Presentations"
        command="SetNumberOfPresentations"
        number_of_elements="1" default_values="1000">
        <IntRangeDomain name="range" min="1" max="10000"/>
        <Documentation>
          Patterns shown in each run.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfRuns" label="Number Of Runs" command="SetNumberOfRuns"
        number_of_elements="1" default_values="1">
        <IntRangeDomain name="range" min="1" max="200"/>
        <Documentation>
          Independent runs from the same start.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="RandomSeed" label="Random Seed" command="SetRandomSeed"
        number_of_elements="1" default_values="0">
        <Documentation>
          The same seed gives the same runs, on any number of threads or processes.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Order" label="Order" command="SetOrder"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Random"/>
          <Entry value="1" text="Shuffled"/>
          <Entry value="2" text="Sequential"/>
        </EnumerationDomain>
        <Documentation>
          Random draws each pattern afresh. Shuffled goes through all the patterns in a new order
          each time. Sequential goes through them as they are listed.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="SampleEvery" label="Sample Every" command="SetSampleEvery"
        number_of_elements="1" default_values="1">
        <IntRangeDomain name="range" min="1" max="100"/>
        <Documentation>
          Keep the weights after every so many patterns. Memory follows the samples that are kept.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <View type="XYChartView" port="2"/>
        <View type="XYChartView" port="3"/>
        <View type="None" port="4"/>
        <PipelineIcon name="SpreadSheetView" port="4"/>
        <Visibility replace_input="0"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
