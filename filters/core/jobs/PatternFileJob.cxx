#include "core/jobs/Job.h"
#include "core/patterns/PatternText.h"

#include <filesystem>
#include <fstream>

namespace hebbian
{
namespace
{

#define HEBBIAN_FILE_TABLE(ROW)                                                                    \
  ROW(std::string, FileName, Unchecked, "")                                                        \
  ROW(int, DecimalMark, CheckOneOf<3>, 0)                                                          \
  ROW(int, Header, CheckOneOf<3>, 0)                                                               \
  ROW(bool, WaitForFile, Unchecked, false)

struct FileSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_FILE_TABLE)
};

Remarks ReadPatternFile(const FileSettings& settings, const Output& table)
{
  const std::filesystem::path path = std::filesystem::u8path(settings.FileName);
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure)
  {
    throw InputError(failure.message(), ".");
  }
  if (size > 4000000000)
  {
    throw InputError("It has ", size, " bytes, and the limit is 4 GB. Save fewer rows.");
  }
  TableSink sink;
  sink.AddNumbers = [&](const std::string& name, std::size_t rows) {
    return table.Allocate<double>({ HEBBIAN_ROW_DATA, name }, static_cast<Index>(rows));
  };
  sink.AddTexts = [&](const std::string& name, const std::vector<std::string>& texts) {
    table.PutTexts({ HEBBIAN_ROW_DATA, name }, texts);
  };
  std::ifstream stream(path, std::ios::binary);
  return ReadPatternText({ stream, static_cast<std::size_t>(size) },
    static_cast<DecimalMark>(settings.DecimalMark), static_cast<Header>(settings.Header), sink);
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
  Remarks remarks;
  try
  {
    remarks = ReadPatternFile(settings, request.Port(0));
  }
  catch (const InputError& error)
  {
    throw InputError(subject, error.what());
  }
  request.Tell(remarks.Guess.empty() ? "" : subject + remarks.Guess);
  for (const std::string& warning : remarks.Warnings)
  {
    request.WarnOfPiece(subject + warning);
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
