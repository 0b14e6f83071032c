#include "vtkHebbianPatternFile.h"

#include "core/Error.h"
#include "core/patterns/PatternText.h"
#include "detail/Request.h"

#include <vtkDoubleArray.h>
#include <vtkObjectFactory.h>
#include <vtkSmartPointer.h>
#include <vtkStringArray.h>
#include <vtkTable.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

namespace
{

std::string ReadPatternBytes(const std::string& fileName)
{
  const std::filesystem::path path = std::filesystem::u8path(fileName);
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure)
  {
    throw hebbian::InputError(failure.message(), ".");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
  {
    throw hebbian::InputError("The file cannot be opened or read. Check its permissions.");
  }
  return bytes;
}

template <class Array, class Value>
vtkSmartPointer<vtkAbstractArray> MoveIntoArray(std::vector<Value> values)
{
  auto array = vtkSmartPointer<Array>::New();
  if (!array->SetNumberOfValues(static_cast<vtkIdType>(values.size())))
  {
    throw std::bad_alloc();
  }
  std::move(values.begin(), values.end(), array->GetPointer(0));
  return array;
}

}

vtkStandardNewMacro(vtkHebbianPatternFile);

vtkHebbianPatternFile::vtkHebbianPatternFile()
{
  this->SetPorts({}, { "vtkTable" });
}

void vtkHebbianPatternFile::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << this->FileName << "\n";
  os << indent << "DecimalMark: " << this->DecimalMark << "\n";
}

void vtkHebbianPatternFile::Compute(hebbian::Request& request)
{
  if (request.Piece() > 0)
  {
    return;
  }
  if (this->FileName.empty())
  {
    throw hebbian::InputError("FileName is empty. Choose a CSV or TSV file.");
  }
  if (this->DecimalMark < 0 || this->DecimalMark > static_cast<int>(hebbian::DecimalMark::Comma))
  {
    throw hebbian::InputError(
      "DecimalMark must be 0 (Automatic), 1 (Point) or 2 (Comma), not ", this->DecimalMark, ".");
  }

  const std::string subject = "FileName \"" + this->FileName + "\": ";
  hebbian::PatternTable patterns;
  try
  {
    patterns = hebbian::ParsePatterns(
      ReadPatternBytes(this->FileName), static_cast<hebbian::DecimalMark>(this->DecimalMark));
  }
  catch (const hebbian::InputError& error)
  {
    throw hebbian::InputError(subject, error.what());
  }

  for (const std::string& warning : patterns.Warnings)
  {
    request.Warn(subject + warning);
  }
  for (hebbian::PatternColumn& column : patterns.Columns)
  {
    const auto array = column.IsNumeric ? MoveIntoArray<vtkDoubleArray>(std::move(column.Numbers))
                                        : MoveIntoArray<vtkStringArray>(std::move(column.Texts));
    array->SetName(column.Name.c_str());
    request.Output<vtkTable>(0)->AddColumn(array);
  }
}
