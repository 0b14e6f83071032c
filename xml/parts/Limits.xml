<!-- Filters take these limits from the flow field above them. -->
<DoubleVectorProperty name="MemoryLimit" label="Memory Limit" command="SetMemoryLimit"
  number_of_elements="1" default_values="4" panel_visibility="advanced">
  <Documentation>
    The most output, in GiB per process, that this source or a filter below it may make. A
    larger request is refused before any work.
  </Documentation>
</DoubleVectorProperty>

<DoubleVectorProperty name="WorkLimit" label="Work Limit" command="SetWorkLimit"
  number_of_elements="1" default_values="5" panel_visibility="advanced">
  <Documentation>
    The most work, in billions of steps per process, that this source or a filter below it
    may do. A larger request is refused beforehand, or as soon as its cost shows.
  </Documentation>
</DoubleVectorProperty>

<PropertyGroup label="Limits">
  <Property name="MemoryLimit"/>
  <Property name="WorkLimit"/>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="Model" value="null"/>
  </Hints>
</PropertyGroup>
