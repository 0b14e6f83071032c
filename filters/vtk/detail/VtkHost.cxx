#include "VtkHost.h"

#include <vtkAlgorithm.h>
#include <vtkAlgorithmOutput.h>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkCommunicator.h>
#include <vtkCompositeDataSet.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkFlyingEdges2D.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkNew.h>
#include <vtkOutputWindow.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkSMPTools.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnsignedCharArray.h>
#include <vtkVariant.h>
#include <vtkVersionMacros.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace hebbian
{
namespace
{

using Executive = vtkStreamingDemandDrivenPipeline;

// Calls a method of the host that `context` points to, and lets no exception into C.
template <auto Method, class... Arguments>
int Call(void* context, Arguments... arguments) noexcept
{
  try
  {
    return (static_cast<VtkHost*>(context)->*Method)(arguments...);
  }
  catch (...)
  {
    return 0;
  }
}

hebbian_input FactsOf(vtkInformation* info)
{
  hebbian_input facts = { info != nullptr, { { 0, -1, 0, -1, 0, -1 }, {}, { 1, 1, 1 } }, 0 };
  if (info)
  {
    info->Get(Executive::WHOLE_EXTENT(), facts.whole.extent);
    info->Get(vtkDataObject::ORIGIN(), facts.whole.origin);
    info->Get(vtkDataObject::SPACING(), facts.whole.spacing);
    vtkDataObject* data = vtkDataObject::GetData(info);
    facts.time = data ? data->GetInformation()->Get(vtkDataObject::DATA_TIME_STEP()) : 0;
  }
  return facts;
}

vtkFieldData* ArraysAt(vtkDataObject* data, int place)
{
  return data->GetAttributesAsFieldData(place == HEBBIAN_FIELD_DATA ? vtkDataObject::FIELD
      : place == HEBBIAN_ROW_DATA                                   ? vtkDataObject::ROW
      : place == HEBBIAN_POINT_DATA                                 ? vtkDataObject::POINT
                                                                    : vtkDataObject::CELL);
}

// AddArray would look for a name among all the columns, and copy their list to make room for one.
void AppendColumn(vtkFieldData* columns, vtkAbstractArray* column, const char* name)
{
  if (const int count = columns->GetNumberOfArrays(); count > 0 && (count & (count - 1)) == 0)
  {
    columns->AllocateArrays(2 * count);
  }
  columns->AddArray(column);
  column->SetName(name);
}

}

VtkHost::VtkHost(vtkAlgorithm* algorithm, vtkInformation* request, vtkInformationVector** inputs,
  vtkInformationVector* outputs, PassMemory& memory)
  : Algorithm(algorithm)
  , Inputs(inputs)
  , Outputs(outputs)
  , Memory(memory)
  , IsDescribing(request->Has(Executive::REQUEST_INFORMATION()))
{
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port)
  {
    this->InputFacts.push_back(FactsOf(inputs[port]->GetInformationObject(0)));
  }
  const int port = std::max(0, request->Get(Executive::FROM_OUTPUT_PORT()));
  vtkInformation* asked = outputs->GetInformationObject(port);
  vtkMultiProcessController* controller = vtkMultiProcessController::GetGlobalController();
  int piece = asked->Get(Executive::UPDATE_PIECE_NUMBER());
  int pieces = std::max(1, asked->Get(Executive::UPDATE_NUMBER_OF_PIECES()));
  if (this->IsDescribing && controller)
  {
    // No piece has been asked for yet.
    piece = controller->GetLocalProcessId();
    pieces = controller->GetNumberOfProcesses();
  }
  // Many builds of VTK default to Sequential, which then says nothing of the user's wish.
  const bool isSequential = std::strcmp(vtkSMPTools::GetBackend(), "Sequential") == 0;
  this->Host = { this, Executive::SafeDownCast(algorithm->GetExecutive())->GetPipelineMTime(),
    piece, pieces, pieces > 1 && controller && controller->GetNumberOfProcesses() == pieces,
    isSequential ? 0 : vtkSMPTools::GetEstimatedNumberOfThreads(), port, { 0, -1, 0, -1, 0, -1 },
    asked->Has(Executive::UPDATE_TIME_STEP()), asked->Get(Executive::UPDATE_TIME_STEP()),
    this->InputFacts.data(), Call<&VtkHost::Read>, Call<&VtkHost::Put>, Call<&VtkHost::Clear>,
    Call<&VtkHost::Shape>, Call<&VtkHost::OfferTimes>, Call<&VtkHost::Contour>, Call<&VtkHost::Sum>,
    Call<&VtkHost::Progress>, Call<&VtkHost::Report> };
  asked->Get(Executive::UPDATE_EXTENT(), this->Host.asked_extent);
}

// The executive has copied the request for the output, whose extent means nothing upstream.
void VtkHost::AskForInputs()
{
  for (int port = 0; port < this->Algorithm->GetNumberOfInputPorts(); ++port)
  {
    if (vtkInformation* info = this->Inputs[port]->GetInformationObject(0))
    {
      info->Set(Executive::UPDATE_EXTENT(), info->Get(Executive::WHOLE_EXTENT()), 6);
      info->Set(Executive::EXACT_EXTENT(), 0);
      info->Set(Executive::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
      // With no peers to gather the other pieces from, this process needs them all.
      info->Set(Executive::UPDATE_PIECE_NUMBER(), this->Host.has_peers ? this->Host.piece : 0);
      info->Set(Executive::UPDATE_NUMBER_OF_PIECES(), this->Host.has_peers ? this->Host.pieces : 1);
    }
  }
}

void VtkHost::UpdateInputs()
{
  this->AskForInputs();
  for (int port = 0; port < this->Algorithm->GetNumberOfInputPorts(); ++port)
  {
    if (this->InputFacts[port].is_connected)
    {
      vtkAlgorithmOutput* connection = this->Algorithm->GetInputConnection(port, 0);
      connection->GetProducer()->Update(connection->GetIndex());
    }
  }
}

bool VtkHost::Read(int input, int64_t index, int withValues, hebbian_array* array)
{
  // Only once: the blocks of a group are described again while each stands in for the input.
  if (this->IsDescribing &&
    std::exchange(this->Memory.InputsUpdatedAt, this->Host.stamp) != this->Host.stamp)
  {
    this->UpdateInputs();
  }
  vtkDataObject* data = vtkDataObject::GetData(this->Inputs[input]);
  if (array->place == HEBBIAN_POINTS)
  {
    std::vector<vtkDataSet*>& blocks = this->Blocks[input];
    if (blocks.empty())
    {
      blocks = vtkCompositeDataSet::GetDataSets<vtkDataSet>(data, true);
    }
    if (index < static_cast<int64_t>(blocks.size()))
    {
      this->ReadPoints(blocks[index], withValues, array);
    }
    return true;
  }
  if (data && array->place == HEBBIAN_ROW_DATA)
  {
    data = this->Memory.Blanks.Restore(data, this->Algorithm->GetInputAlgorithm(input, 0));
  }
  vtkFieldData* arrays = data ? ArraysAt(data, array->place) : nullptr;
  if (vtkAbstractArray* found =
        arrays ? arrays->GetAbstractArray(static_cast<int>(index)) : nullptr)
  {
    array->name = found->GetName();
    array->type = vtkDataArray::SafeDownCast(found) ? HEBBIAN_REAL : HEBBIAN_TEXT;
    array->components = found->GetNumberOfComponents();
    array->tuples = found->GetNumberOfTuples();
    if (array->place >= HEBBIAN_POINT_DATA)
    {
      data->GetInformation()->Get(vtkDataObject::DATA_EXTENT(), array->extent);
      const bool isActive = found == vtkDataSetAttributes::SafeDownCast(arrays)->GetScalars();
      array->role = isActive ? HEBBIAN_SCALARS : HEBBIAN_PLAIN;
    }
    if (withValues)
    {
      this->ReadValues(
        array->place >= HEBBIAN_POINT_DATA ? InItsColours(found).Get() : found, array);
    }
  }
  return true;
}

void VtkHost::ReadPoints(vtkDataSet* block, bool withValues, hebbian_array* array)
{
  array->type = HEBBIAN_REAL;
  array->components = 3;
  array->tuples = block ? block->GetNumberOfPoints() : 0;
  if (withValues && array->tuples > 0)
  {
    block->GetInformation()->Get(vtkDataObject::DATA_EXTENT(), array->extent);
    vtkUnsignedCharArray* flags = block->GetPointGhostArray();
    vtkNew<vtkDoubleArray> points;
    points->SetNumberOfComponents(flags ? 4 : 3);
    points->SetNumberOfTuples(array->tuples);
    for (vtkIdType id = 0; id < array->tuples; ++id)
    {
      block->GetPoint(id, points->GetPointer(points->GetNumberOfComponents() * id));
    }
    if (flags)
    {
      points->CopyComponent(3, flags, 0);
    }
    this->ReadValues(points, array);
  }
}

void VtkHost::ReadValues(vtkAbstractArray* source, hebbian_array* array)
{
  array->components = source->GetNumberOfComponents();
  if (array->type == HEBBIAN_REAL)
  {
    vtkSmartPointer<vtkDoubleArray> other;
    auto& reals = array->place == HEBBIAN_ROW_DATA ? this->Columns[source] : other;
    if (!reals && !(reals = vtkDoubleArray::SafeDownCast(source)))
    {
      reals = vtkSmartPointer<vtkDoubleArray>::New();
      reals->DeepCopy(source);
    }
    this->Lent = reals;
    array->values = reals->GetPointer(0);
    return;
  }
  this->LentText.clear();
  for (vtkIdType k = 0; k < source->GetNumberOfValues(); ++k)
  {
    const std::string text =
      source->GetVariantValue(k).ToString(vtkVariant::SCIENTIFIC_FORMATTING, 17);
    this->LentText.append(text, 0, text.find('\0')).push_back('\0');
  }
  array->values = this->LentText.data();
  array->bytes = static_cast<int64_t>(this->LentText.size());
}

bool VtkHost::Put(int output, hebbian_array* array)
{
  vtkDataObject* data = vtkDataObject::GetData(this->Outputs, output);
  if (array->type == HEBBIAN_ABSENT)
  {
    data->GetFieldData()->RemoveArray(array->name);
    return true;
  }
  if (array->type == HEBBIAN_TEXT)
  {
    vtkNew<vtkStringArray> texts;
    texts->SetNumberOfValues(array->tuples);
    const auto* text = static_cast<const char*>(array->values);
    for (vtkIdType k = 0; k < array->tuples; ++k, text += std::strlen(text) + 1)
    {
      texts->SetValue(k, text);
    }
    this->Attach(data, texts, *array);
    return true;
  }
  const int idType = sizeof(vtkIdType) == sizeof(int64_t) ? VTK_ID_TYPE : VTK_LONG_LONG;
  const auto numbers = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(
    array->type == HEBBIAN_REAL ? VTK_DOUBLE : (array->type == HEBBIAN_INT ? VTK_INT : idType)));
  numbers->SetNumberOfComponents(array->components);
  // Columns share one key, or those of every file that was ever read would be kept.
  array->values = this->Memory.Recent.Allocate(
    { output, array->place, array->place == HEBBIAN_ROW_DATA ? "" : array->name }, numbers,
    array->tuples * array->components);
  if (array->values)
  {
    this->Attach(data, numbers, *array);
  }
  return array->values != nullptr;
}

void VtkHost::Attach(vtkDataObject* data, vtkAbstractArray* made, const hebbian_array& array)
{
  if (array.place == HEBBIAN_ROW_DATA)
  {
    AppendColumn(ArraysAt(data, array.place), made, array.name);
    return;
  }
  made->SetName(array.name);
  auto* numbers = vtkDataArray::SafeDownCast(made);
  auto* mesh = vtkPolyData::SafeDownCast(data);
  if (array.place == HEBBIAN_POINTS)
  {
    vtkNew<vtkPoints> points;
    points->SetData(numbers);
    mesh->SetPoints(points);
  }
  else if (array.place == HEBBIAN_OFFSETS)
  {
    this->Offsets = numbers;
  }
  else if (array.place > HEBBIAN_OFFSETS)
  {
    vtkNew<vtkCellArray> cells;
    cells->SetData(this->Offsets, numbers);
    array.place == HEBBIAN_VERTICES  ? mesh->SetVerts(cells)
      : array.place == HEBBIAN_LINES ? mesh->SetLines(cells)
                                     : mesh->SetPolys(cells);
  }
  else if (vtkFieldData* arrays = ArraysAt(data, array.place); array.role == HEBBIAN_PLAIN)
  {
    if (array.place == HEBBIAN_FIELD_DATA)
    {
      // It describes the model, and is nothing to colour by.
      made->GetInformation()->Set(vtkAbstractArray::GUI_HIDE(), 1);
    }
    arrays->AddArray(made);
  }
  else
  {
    vtkDataSetAttributes::SafeDownCast(arrays)->SetAttribute(made,
      array.role == HEBBIAN_SCALARS ? vtkDataSetAttributes::SCALARS
                                    : vtkDataSetAttributes::VECTORS);
  }
}

bool VtkHost::Clear(int output)
{
  this->Memory.Recent.Clear();
  vtkDataObject::GetData(this->Outputs, output)->Initialize();
  return true;
}

bool VtkHost::Shape(int output, const hebbian_image* image)
{
  vtkInformation* info = this->Outputs->GetInformationObject(output);
  if (this->IsDescribing)
  {
    info->Set(Executive::WHOLE_EXTENT(), image->extent, 6);
    info->Set(vtkDataObject::ORIGIN(), image->origin, 3);
    info->Set(vtkDataObject::SPACING(), image->spacing, 3);
    return true;
  }
  hebbian_image piece = *image;
  vtkImageData* data = vtkImageData::GetData(info);
  data->SetExtent(piece.extent);
  data->SetOrigin(piece.origin);
  data->SetSpacing(piece.spacing);
  return true;
}

bool VtkHost::OfferTimes(const double* times, int64_t count)
{
  const std::array<double, 2> range = { times[0], times[count - 1] };
  for (int port = 0; port < this->Outputs->GetNumberOfInformationObjects(); ++port)
  {
    vtkInformation* info = this->Outputs->GetInformationObject(port);
    info->Set(Executive::TIME_STEPS(), times, static_cast<int>(count));
    info->Set(Executive::TIME_RANGE(), range.data(), 2);
  }
  return true;
}

bool VtkHost::Contour(const float* values, const int* size, hebbian_contour* result)
{
  vtkNew<vtkImageData> image;
  image->SetDimensions(size);
  vtkNew<vtkFloatArray> scalars;
  scalars->SetArray(const_cast<float*>(values), image->GetNumberOfPoints(), 1);
  image->GetPointData()->SetScalars(scalars);

  vtkNew<vtkFlyingEdges2D> curves;
  curves->SetValue(0, 0);
  vtkNew<vtkFlyingEdges3D> surfaces;
  surfaces->SetValue(0, 0);
  surfaces->ComputeNormalsOff();
  vtkPolyDataAlgorithm* contour = curves;
  contour = size[2] > 1 ? surfaces.Get() : contour;
  contour->SetInputData(image);
  contour->Update();

  vtkPolyData* found = contour->GetOutput();
  this->Lent = found;
  if (found->GetNumberOfCells() > 0)
  {
    vtkCellArray* cells = size[2] > 1 ? found->GetPolys() : found->GetLines();
    cells->ConvertTo64BitStorage();
    *result = { found->GetNumberOfPoints(), cells->GetNumberOfCells(),
      vtkFloatArray::SafeDownCast(found->GetPoints()->GetData())->GetPointer(0),
      reinterpret_cast<const int64_t*>(cells->GetConnectivityArray64()->GetPointer(0)) };
  }
  return true;
}

bool VtkHost::Sum(int type, const void* mine, void* total, int64_t count)
{
  const auto sumOf = [&](auto zero)
  {
    using Value = decltype(zero);
    return vtkMultiProcessController::GetGlobalController()->AllReduce(
      static_cast<const Value*>(mine), static_cast<Value*>(total), count, vtkCommunicator::SUM_OP);
  };
  return (type == HEBBIAN_REAL ? sumOf(0.0) : sumOf(std::uint8_t{})) != 0;
}

bool VtkHost::Progress(double share)
{
  this->Algorithm->UpdateProgress(share);
  // Only later versions pass an abort on through the pipeline. ParaView 5.11's VTK is one of them.
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 2, 20220801)
  return !this->Algorithm->CheckAbort();
#else
  return !this->Algorithm->GetAbortExecute();
#endif
}

bool VtkHost::Report(int kind, const char* message)
{
  if (kind == HEBBIAN_NOTE)
  {
    if (std::exchange(this->Memory.LastNote, message) != message && *message != '\0')
    {
      const std::string text =
        this->Algorithm->GetClassName() + (": " + this->Memory.LastNote + "\n");
      vtkOutputWindow::GetInstance()->DisplayText(text.c_str());
    }
  }
  else if (kind == HEBBIAN_ERROR)
  {
    vtkErrorWithObjectMacro(this->Algorithm, << message);
  }
  else
  {
    vtkWarningWithObjectMacro(this->Algorithm, << message);
  }
  return true;
}

}
