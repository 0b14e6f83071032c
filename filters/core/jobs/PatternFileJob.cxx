#include "core/jobs/Job.h"
#include "core/patterns/PatternText.h"

#include <filesystem>
#include <fstream>
#include <utility>

namespace hebbian
{
namespace
{

#define HEBBIAN_FILE_TABLE(ROW)                                                                    \
  ROW(std::string, FileName, Unchecked, "")                                                        \
  ROW(int, DecimalMark, CheckOneOf<3>, 0)                                                          \
  ROW(bool, WaitForFile, Unchecked, false)

struct FileSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_FILE_TABLE)
};

std::string ReadPatternBytes(const std::string& fileName)
{
  const std::filesystem::path path = std::filesystem::u8path(fileName);
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure)
  {
    throw InputError(failure.message(), ".");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
  {
    throw InputError("The file cannot be opened or read. Check its permissions.");
  }
  return bytes;
}

void ComputePatternFile(const Request& request)
{
  const FileSettings settings = Checked(request.Settings<FileSettings>());
  if (request.Piece() > 0 || (settings.FileName.empty() && settings.WaitForFile))
  {
    return;
  }
  if (settings.FileName.empty())
  {
    throw InputError("FileName is empty. Choose a CSV or TSV file.");
  }

  const std::string subject = "FileName \"" + settings.FileName + "\": ";
  PatternTable patterns;
  try
  {
    patterns = ParsePatterns(
      ReadPatternBytes(settings.FileName), static_cast<DecimalMark>(settings.DecimalMark));
  }
  catch (const InputError& error)
  {
    throw InputError(subject, error.what());
  }

  for (const std::string& warning : patterns.Warnings)
  {
    request.WarnOfPiece(subject + warning);
  }
  for (PatternColumn& column : patterns.Columns)
  {
    // Each column is let go once it is copied.
    const Slot slot = { HEBBIAN_ROW_DATA, column.Name };
    column.IsNumeric ? request.Port(0).Put(slot, std::exchange(column.Numbers, {}))
                     : request.Port(0).PutTexts(slot, std::exchange(column.Texts, {}));
  }
}

}

Job PatternFileJob()
{
  Job job;
  job.Name = "PatternFile";
  job.Outputs = { { "Table", TableData } };
  job.Defaults = DefaultsOf<FileSettings>();
  job.Compute = ComputePatternFile;
  return job;
}

}
