#include "core/jobs/JobList.h"
#include "core/jobs/Runner.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>

namespace hebbian::patternfilejob
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

/// A host for the job, and a file whose name no single code page of Windows can spell.
class PatternFileJobTest : public testing::Test
{
protected:
  void TearDown() override { std::filesystem::remove(this->Path); }

  void Read()
  {
    const auto isReader = [](const Job& job) { return std::string(job.Name) == "PatternFile"; };
    Runner runner(*std::find_if(JobList().begin(), JobList().end(), isReader));
    runner.Settings.at(0).Text = this->Path.u8string();
    hebbian_host host = {};
    host.context = this;
    host.pieces = 1;
    host.clear = [](void*, int32_t) { return 1; };
    host.progress = [](void*, double) { return 1; };
    host.put = [](void* self, int32_t, hebbian_array* array)
    {
      std::vector<double>& values = static_cast<PatternFileJobTest*>(self)->Arrays[array->name];
      values.resize(array->tuples);
      array->values = values.data();
      return 1;
    };
    host.report = [](void* self, int32_t, const char* message)
    {
      static_cast<PatternFileJobTest*>(self)->Said += message;
      return 1;
    };
    runner.Run(host);
  }

  const std::filesystem::path Path = std::filesystem::temp_directory_path() /
    std::filesystem::u8path(
      Text("activit\u00E9 de l'\u0153il \u5DE6 ", std::random_device()(), ".csv"));
  std::map<std::string, std::vector<double>> Arrays;
  std::string Said;
};

TEST_F(PatternFileJobTest, OpensANameWithSpacesAndAccents)
{
  std::ofstream(this->Path, std::ios::binary) << "a,b\r\n1.5,2\r\n3,-4\r\n";
  this->Read();
  EXPECT_THAT(this->Said, IsEmpty());
  EXPECT_THAT(
    this->Arrays, ElementsAre(Pair("a", ElementsAre(1.5, 3)), Pair("b", ElementsAre(2, -4))));
}

TEST_F(PatternFileJobTest, NamesAMissingFileAsItWasSpelt)
{
  this->Read();
  EXPECT_THAT(this->Said, HasSubstr("activit\u00E9 de l'\u0153il \u5DE6"));
}

}
}
