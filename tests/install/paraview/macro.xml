<?xml version="1.0" ?>
<pqevents>
  <pqevent object="pqClientMainWindow/menubar/menu_Macros" command="activate"
    arguments="Hebbian_figure"/>
  <pqevent object="pqClientMainWindow/menubar/menu_View" command="activate"
    arguments="Python Shell"/>
  <pqevent object="pqClientMainWindow/pythonShellDock/pythonShell/consoleWidget"
    command="executeCommand"
    arguments="import hebbian_learning; hebbian_learning.figures()[0].save('macro.png')"/>
</pqevents>
