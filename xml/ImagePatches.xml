<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="HebbianImagePatches" label="Hebbian Image Patches"
      class="vtkHebbianImagePatches">
      <Documentation short_help="Small squares of an image, as a table of patterns.">
        Cuts squares from random places in a 2-D image, and gives a table with a row for each
        square and a column for each of its pixels. The table remembers their shape, so Hebbian
        Network draws its weights as receptive fields.
      </Documentation>
      <OutputPort index="0" name="Patches"/>

      <InputProperty name="Input" label="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <Documentation>
          A 2-D image, from any of ParaView's readers. A coloured one counts by its brightness.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="PatchSize" label="Patch Size" command="SetPatchSize"
        number_of_elements="1" default_values="12">
        <IntRangeDomain name="range" min="2" max="64"/>
        <Documentation>
          Pixels along each side of a patch.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfPatches" label="Number Of Patches"
        command="SetNumberOfPatches"
        number_of_elements="1" default_values="20000">
        <IntRangeDomain name="range" min="100" max="100000"/>
        <Documentation>
          Rows of the table. Patches may overlap.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="RemoveMean" label="Remove Mean" command="SetRemoveMean"
        number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Subtract each patch's own mean brightness, which would otherwise be the first thing that
          a neuron learns.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="RandomSeed" label="Random Seed" command="SetRandomSeed"
        number_of_elements="1" default_values="0">
        <Documentation>
          The same seed gives the same patches.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="MemoryLimit" label="Memory Limit" command="SetMemoryLimit"
        number_of_elements="1" default_values="4" panel_visibility="advanced">
        <Documentation>
          The most memory, in GiB per process, that this filter may take. A larger request is
          refused before any work.
        </Documentation>
      </DoubleVectorProperty>

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <View type="None" port="0"/>
        <PipelineIcon name="SpreadSheetView" port="0"/>
        <Visibility replace_input="0"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
