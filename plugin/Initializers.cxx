#include "Initializers.h"

#include "core/Outcomes.h"

#include <vtkCallbackCommand.h>
#include <vtkNew.h>
#include <vtkPythonInterpreter.h>
#include <vtkSMPropertyLink.h>
#include <vtkSMProxy.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSettings.h>
#include <vtk_jsoncpp.h>

#include <set>
#include <string>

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

// Takes a proxy out of a link, and tells whether that left the link with nothing to join.
bool Unlink(vtkSMProxy* proxy, vtkSMPropertyLink* link)
{
  std::set<vtkSMProxy*> others;
  for (int i = static_cast<int>(link->GetNumberOfLinkedObjects()) - 1; i >= 0; --i)
  {
    if (link->GetLinkedProxy(i) == proxy)
    {
      link->RemoveLinkedProperty(proxy, std::string(link->GetLinkedPropertyName(i)).c_str());
    }
    else
    {
      others.insert(link->GetLinkedProxy(i));
    }
  }
  return others.size() < 2;
}

void UnlinkIfDeleted(vtkObject*, unsigned long, void*, void* event)
{
  const auto& gone = *static_cast<vtkSMProxyManager::RegisteredProxyInformation*>(event);
  if (gone.Type != vtkSMProxyManager::RegisteredProxyInformation::PROXY)
  {
    return;
  }
  const std::string group = gone.GroupName;
  vtkSMSessionProxyManager* manager = gone.Proxy->GetSessionProxyManager();
  // A proxy that was only renamed is still in its group.
  if ((group != "sources" && group != "lookup_tables") || !manager ||
    manager->GetProxyName(gone.GroupName, gone.Proxy))
  {
    return;
  }
  for (int i = manager->GetNumberOfLinks() - 1; i >= 0; --i)
  {
    // hebbian_scene.link() gives the names.
    const std::string name = manager->GetLinkName(i);
    auto* link = vtkSMPropertyLink::SafeDownCast(manager->GetRegisteredLink(name.c_str()));
    if (link && name.rfind("Hebbian", 0) == 0 && Unlink(gone.Proxy, link))
    {
      manager->UnRegisterLink(name.c_str());
    }
  }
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

void UnlinkOnDelete()
{
  vtkNew<vtkCallbackCommand> unlink;
  unlink->SetCallback(UnlinkIfDeleted);
  vtkSMProxyManager::GetProxyManager()->AddObserver(vtkCommand::UnRegisterEvent, unlink);
}

}
