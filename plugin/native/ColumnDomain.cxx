#include "ColumnDomain.h"

#include <vtkClientServerInterpreter.h>
#include <vtkClientServerInterpreterInitializer.h>
#include <vtkObjectFactory.h>
#include <vtkSMArrayListDomain.h>

namespace
{

// It keeps its base's class name, by which panels and scripts choose how to treat it.
class ColumnDomain : public vtkSMArrayListDomain
{
public:
  static ColumnDomain* New() { VTK_STANDARD_NEW_BODY(ColumnDomain); }

protected:
  bool IsFilteredArray(vtkPVDataInformation*, int, const char* name) override { return !name; }
};

}

void hebbian::RegisterColumnDomain()
{
  vtkClientServerInterpreterInitializer::GetGlobalInterpreter()->AddNewInstanceFunction(
    "vtkSMHebbianColumnDomain", [](void*) -> vtkObjectBase* { return ColumnDomain::New(); });
}
