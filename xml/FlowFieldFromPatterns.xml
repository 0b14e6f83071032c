<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="HebbianFlowFieldFromPatterns" label="Hebbian Flow Field From Patterns"
      class="vtkHebbianFlowFieldFromPatterns">
      <Documentation short_help="The flow of a learning rule for the rows of a table.">
        Treats each row of a table as an input pattern u, and takes Q as the mean of the
        products of its entries. Rows with a missing value in a chosen column are skipped. The
        outputs are a flow field that drives any Hebbian filter, the cloud of patterns, and a
        table of the eigenvectors of Q.
      </Documentation>
      <OutputPort index="0" name="Flow Field"/>
      <OutputPort index="1" name="Patterns"/>
      <OutputPort index="2" name="Eigenvectors"/>

      <InputProperty name="Input" label="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkTable"/>
        </DataTypeDomain>
        <InputArrayDomain name="columns" attribute_type="row" optional="1"/>
        <Documentation>
          A table with a row per pattern, such as the output of Hebbian Pattern File.
        </Documentation>
      </InputProperty>

      @Rule@

      <StringVectorProperty name="Column1" label="Column 1" command="SetColumn1"
        number_of_elements="1" default_values="">
        <HebbianColumnDomain name="columns" none_string="">
          <RequiredProperties>
            <Property function="Input" name="Input"/>
          </RequiredProperties>
        </HebbianColumnDomain>
        <Documentation>
          The column that holds input 1. Left blank, it is the first numeric column that is not
          an index, a counter or a clock.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="Column2" label="Column 2" command="SetColumn2"
        number_of_elements="1" default_values="">
        <HebbianColumnDomain name="columns" none_string="">
          <RequiredProperties>
            <Property function="Input" name="Input"/>
          </RequiredProperties>
        </HebbianColumnDomain>
        <Documentation>
          The column that holds input 2. Left blank, it is the next numeric column that is not
          an index, a counter or a clock.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="Column3" label="Column 3" command="SetColumn3"
        number_of_elements="1" default_values="None">
        <HebbianColumnDomain name="columns" none_string="None">
          <RequiredProperties>
            <Property function="Input" name="Input"/>
          </RequiredProperties>
        </HebbianColumnDomain>
        <Documentation>
          The column that holds input 3, or None for two inputs.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="WeightColumn" label="Weight Column" command="SetWeightColumn"
        number_of_elements="1" default_values="None">
        <HebbianColumnDomain name="columns" none_string="None">
          <RequiredProperties>
            <Property function="Input" name="Input"/>
          </RequiredProperties>
        </HebbianColumnDomain>
        <Documentation>
          The column that holds each row's relative frequency, or None if all are equally likely.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Preprocessing" label="Preprocessing" command="SetPreprocessing"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Raw"/>
          <Entry value="1" text="Centered"/>
          <Entry value="2" text="Standardized"/>
        </EnumerationDomain>
        <Documentation>
          Raw uses the values as they are. Centered subtracts the mean of each column, which makes
          Q the covariance. Standardized also divides by its standard deviation.
        </Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Inputs">
        <Property name="Column1"/>
        <Property name="Column2"/>
        <Property name="Column3"/>
        <Property name="WeightColumn"/>
        <Property name="Preprocessing"/>
      </PropertyGroup>

      @Parameters@
      @Window@
      @FieldResolution@
      @Limits@

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <Visibility replace_input="0"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
