<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <!-- The Python package acts on these properties. The source itself only holds the key. -->
    <SourceProxy name="HebbianFigure" label="Hebbian Figure"
      class="vtkPVTextSource">
      <Documentation short_help="The two-panel figure, and the one panel that controls it.">
        The controls of a figure: its rule and parameters, its duration, its layers, and saving
        it. From the menu, it makes a new figure of the selected flow field, or else of the rule
        that is chosen here. Its output is the figure's key.
      </Documentation>
      <OutputPort index="0" name="Key"/>

      <!-- Each is linked to its namesake in the figure's Model or Path. A proxy with no class
           sends its commands nowhere. A laptop's screen has room for about seven rows. -->
      <SubProxy>
        <Proxy name="Usual">
          @Rule@
          @Correlations@
          @Parameters@
          @Steps@
        </Proxy>
        <ExposedProperties>
          <Property name="Rule"/>
          <Property name="Equation"/>
          <Property name="Correlation"/>
          <Property name="Alpha"/>
          <Property name="ThresholdTau"/>
          <Property name="WeightBounds"/>
          <Property name="NumberOfSteps"/>
        </ExposedProperties>
      </SubProxy>

      <IntVectorProperty name="Layers" label="Layers"
        number_of_elements="1" default_values="0" panel_widget="int_mask">
        <Documentation>
          What the plane shows beside the paths: the next six switches, as the bits of one number.
        </Documentation>
        <Hints>
          <Mask>
            <Item name="Basins" value="1"/>
            <Item name="Fixed Points And Separatrices" value="2"/>
            <Item name="Nullclines" value="4"/>
            <Item name="Arrows" value="8"/>
            <Item name="Guides" value="16"/>
            <Item name="Online Runs" value="32"/>
          </Mask>
        </Hints>
      </IntVectorProperty>

      <IntVectorProperty name="Basins" label="Basins"
        number_of_elements="1" default_values="0" panel_visibility="never">
        <BooleanDomain name="bool"/>
        <Documentation>
          Shade each start by where it leads.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="FixedPointsAndSeparatrices" label="Fixed Points And Separatrices"
        number_of_elements="1" default_values="0" panel_visibility="never">
        <BooleanDomain name="bool"/>
        <Documentation>
          Mark the fixed points by their stability, and draw the borders between basins.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Nullclines" label="Nullclines"
        number_of_elements="1" default_values="0" panel_visibility="never">
        <BooleanDomain name="bool"/>
        <Documentation>
          Draw where each weight stands still, in that weight's colour.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Arrows" label="Arrows"
        number_of_elements="1" default_values="0" panel_visibility="never">
        <BooleanDomain name="bool"/>
        <Documentation>
          Show the direction of the flow on a grid.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Guides" label="Guides"
        number_of_elements="1" default_values="0" panel_visibility="never">
        <BooleanDomain name="bool"/>
        <Documentation>
          Draw the eigenvectors of Q, Oja's circle and the box of bounds.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="OnlineRuns" label="Online Runs"
        number_of_elements="1" default_values="0" panel_visibility="never">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add runs that learn one pattern at a time, from the thick path's start.
        </Documentation>
      </IntVectorProperty>

      <!-- The file dialog's domain is added in _pages/controls.py, which says why. -->
      <StringVectorProperty name="SaveAs" label="Save As"
        number_of_elements="1" default_values="~/hebbian-figure">
        <Documentation>
          Where the buttons write. They add the extension, and a number if that file exists.
        </Documentation>
        <Hints>
          <AcceptAnyFile/>
          <BrowseLocalFileSystem/>
          <FileChooser extensions="pdf svg png" file_description="Figures"/>
        </Hints>
      </StringVectorProperty>

      <Property name="SavePDF" label="Save PDF" command="Modified" panel_widget="command_button">
        <Documentation>
          Write the figure as a vector PDF.
        </Documentation>
      </Property>

      <Property name="SaveSVG" label="Save SVG" command="Modified" panel_widget="command_button">
        <Documentation>
          Write the figure as a vector SVG.
        </Documentation>
      </Property>

      <Property name="SavePNG" label="Save PNG" command="Modified" panel_widget="command_button">
        <Documentation>
          Write the figure as a PNG picture.
        </Documentation>
      </Property>

      <SubProxy>
        <Proxy name="Others">
          @Correlations@
          @Parameters@
          @Window@
          @Limits@
          @Steps@
        </Proxy>
        <ExposedProperties>
          <PropertyGroup label="More Of The Model">
            <Property name="A"/>
            <Property name="B"/>
            <Property name="C"/>
            <Property name="Definitions"/>
            <Property name="Variables"/>
            <Property name="SlowEquation"/>
            <Property name="SlowStart"/>
            <Property name="Observed"/>
            <Property name="Tau"/>
            <Property name="ClipToBounds"/>
            <Property name="CyclesAreOutcomes"/>
            <Property name="NumberOfInputs"/>
            <Property name="UseCorrelationMatrix"/>
            <Property name="CorrelationMatrix"/>
            <Property name="Schedule"/>
            <Property name="ModelTime"/>
            <Property name="TimeStep"/>
            <Property name="Animate"/>
            <Property name="WeightNames"/>
            <Property name="AutomaticWindow"/>
            <Property name="Window"/>
            <Property name="MemoryLimit"/>
            <Property name="WorkLimit"/>
          </PropertyGroup>
        </ExposedProperties>
      </SubProxy>

      <StringVectorProperty name="Text" label="Text" command="SetText"
        number_of_elements="1" default_values="" panel_visibility="never">
        <Documentation>
          The key to the figure's symbols, which the figure writes.
        </Documentation>
      </StringVectorProperty>

      <Hints>
        <ShowInMenu category="Hebbian Learning"/>
        <OutputPort index="0" name="Key" type="text"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
