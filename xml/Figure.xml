<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <!-- The Python package acts on these properties. The source itself only holds the key. -->
    <SourceProxy name="HebbianFigure" label="Hebbian Figure"
      class="vtkPVTextSource">
      <Documentation short_help="The two-panel figure, with tick-boxes for its layers.">
        The controls of a figure: its layers, and saving it. From the menu, it makes a new figure
        of the selected flow field, or else of Oja's rule. Its output is the figure's key.
      </Documentation>
      <OutputPort index="0" name="Key"/>

      <IntVectorProperty name="Basins" label="Basins"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Shade each start by where it leads.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="FixedPointsAndSeparatrices" label="Fixed Points And Separatrices"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Mark the fixed points by their stability, and draw the borders between basins.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Nullclines" label="Nullclines"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Draw where each weight stands still, in that weight's colour.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Arrows" label="Arrows"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Show the direction of the flow on a grid.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Guides" label="Guides"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Draw the eigenvectors of Q, Oja's circle and the box of bounds.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="OnlineRuns" label="Online Runs"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add runs that learn one pattern at a time, from the thick path's start.
        </Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Layers">
        <Property name="Basins"/>
        <Property name="FixedPointsAndSeparatrices"/>
        <Property name="Nullclines"/>
        <Property name="Arrows"/>
        <Property name="Guides"/>
        <Property name="OnlineRuns"/>
      </PropertyGroup>

      <!-- With a FileListDomain, ParaView would ask for this file whenever it loads a state. -->
      <StringVectorProperty name="SaveAs" label="Save As"
        number_of_elements="1" default_values="~/hebbian-figure">
        <Documentation>
          Where the buttons write. They add the extension, and a number if that file exists.
        </Documentation>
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

      <PropertyGroup label="File">
        <Property name="SaveAs"/>
        <Property name="SavePDF"/>
        <Property name="SaveSVG"/>
        <Property name="SavePNG"/>
      </PropertyGroup>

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
