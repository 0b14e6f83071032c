#include "Initializers.h"

#include "core/Outcomes.h"

#include <vtkCallbackCommand.h>
#include <vtkNew.h>
#include <vtkPythonInterpreter.h>
#include <vtkSMProxy.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSettings.h>
#include <vtk_jsoncpp.h>

namespace hebbian
{
namespace
{

bool SessionHasFigure()
{
  vtkNew<vtkSMProxyIterator> views;
  views->SetSessionProxyManager(
    vtkSMProxyManager::GetProxyManager()->GetActiveSessionProxyManager());
  views->SetModeToOneGroup();
  for (views->Begin("views"); !views->IsAtEnd(); views->Next())
  {
    // The key is hebbian_scene.ROLE.
    if (views->GetProxy()->HasAnnotation("HebbianRole"))
    {
      return true;
    }
  }
  return false;
}

}

void AddOutcomeDefaults()
{
  Json::Value settings;
  Json::Value& defaults = settings["array_lookup_tables"]["HebbianOutcome"];
  defaults["Title"] = "outcome";
  Json::Value& table = defaults["PVLookupTable"];
  table["IndexedLookup"] = 1;
  table["AnnotationsInitialized"] = 1;

  int outcome = 0;
  for (const auto& colour : OutcomeColours)
  {
    table["Annotations"].append(std::to_string(outcome));
    table["Annotations"].append(OutcomeName(outcome));
    for (const double channel : colour)
    {
      table["IndexedColors"].append(channel);
    }
    ++outcome;
  }

  constexpr double belowSiteAndUserSettings = 0.5;
  vtkSMSettings::GetInstance()->AddCollectionFromString(
    settings.toStyledString(), belowSiteAndUserSettings);
}

void ResumeFiguresOnLoad()
{
  vtkNew<vtkCallbackCommand> resume;
  resume->SetCallback(
    [](vtkObject*, unsigned long, void*, void*)
    {
      if (SessionHasFigure())
      {
        vtkPythonInterpreter::RunSimpleString("__import__('hebbian_live').resume()");
      }
    });
  vtkSMProxyManager::GetProxyManager()->AddObserver(vtkCommand::LoadStateEvent, resume);
}

}
