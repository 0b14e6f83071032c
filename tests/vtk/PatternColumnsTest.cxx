#include "vtkHebbianFlowFieldFromPatterns.h"
#include "vtkHebbianPatternFile.h"

#include <vtkCommand.h>
#include <vtkDoubleArray.h>
#include <vtkIntArray.h>
#include <vtkNew.h>
#include <vtkPointSet.h>
#include <vtkStringArray.h>
#include <vtkTable.h>
#include <vtkVariantArray.h>

#include <gmock/gmock.h>

#include <cmath>
#include <initializer_list>
#include <string>
#include <vector>

namespace hebbian::patterncolumns
{
namespace
{

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class PatternColumns : public testing::Test
{
protected:
  PatternColumns()
  {
    this->Filter->SetInputData(this->Table);
    this->Filter->SetResolution(2);
    this->Filter->AddObserver(vtkCommand::ErrorEvent, this, &PatternColumns::Record);
    this->Filter->AddObserver(vtkCommand::WarningEvent, this, &PatternColumns::Record);
  }

  template <class Array, class Value>
  void Add(const char* name, std::initializer_list<Value> values)
  {
    vtkNew<Array> array;
    array->SetName(name);
    for (const Value& value : values)
    {
      array->InsertNextValue(value);
    }
    this->Table->AddColumn(array);
  }

  /// The first two inputs of each pattern, row by row.
  std::vector<double> Patterns()
  {
    this->Messages.clear();
    this->Filter->Update();
    auto* cloud = vtkPointSet::SafeDownCast(this->Filter->GetOutput(1));
    std::vector<double> values;
    for (vtkIdType i = 0; i < cloud->GetNumberOfPoints(); ++i)
    {
      const double* pattern = cloud->GetPoint(i);
      values.insert(values.end(), pattern, pattern + 2);
    }
    return values;
  }

  void Record(vtkObject*, unsigned long, void* text)
  {
    this->Messages.emplace_back(static_cast<const char*>(text));
  }

  vtkNew<vtkTable> Table;
  vtkNew<vtkHebbianFlowFieldFromPatterns> Filter;
  std::vector<std::string> Messages;
};

TEST_F(PatternColumns, DefaultsPassOverAnIndexAndText)
{
  this->Add<vtkIntArray>("", { 0, 1 });
  this->Add<vtkStringArray>("cell", { "x", "y" });
  this->Add<vtkIntArray>("count", { 4, -2 });
  this->Add<vtkStringArray>("rate", { " 1,5", "2e1" });
  EXPECT_THAT(this->Patterns(), ElementsAre(4, 1.5, -2, 20));
  this->Filter->SetColumn2("count");
  EXPECT_THAT(this->Patterns(), ElementsAre(1.5, 4, 20, -2));
  EXPECT_THAT(this->Messages, IsEmpty());
}

TEST_F(PatternColumns, IncompleteRowsAreCountedInOneWarning)
{
  this->Add<vtkDoubleArray>("a", { 1.0, HUGE_VAL, 3.0, 0.1 });
  this->Add<vtkVariantArray, vtkVariant>("b", { 1.0 / 3, 2, "NA", "7" });
  EXPECT_THAT(this->Patterns(), ElementsAre(1, 1.0 / 3, 0.1, 7));
  EXPECT_THAT(this->Messages, ElementsAre(HasSubstr("Skipped 2 of 4 rows")));
}

TEST_F(PatternColumns, AnUnknownColumnListsThoseThatExist)
{
  this->Add<vtkIntArray>("a", { 1, 2 });
  this->Add<vtkIntArray>("b", { 3, 5 });
  this->Filter->SetColumn3("c");
  EXPECT_THAT(this->Patterns(), IsEmpty());
  EXPECT_THAT(this->Messages, ElementsAre(AllOf(HasSubstr("Column3"), HasSubstr("\"a\", \"b\""))));
}

TEST_F(PatternColumns, AmbiguousTextIsRefused)
{
  this->Add<vtkIntArray>("a", { 1, 2 });
  this->Add<vtkStringArray>("b", { "7", "1,250" });
  EXPECT_THAT(this->Patterns(), IsEmpty());
  EXPECT_THAT(this->Messages, ElementsAre(HasSubstr("\"1,250\" in column \"b\" is ambiguous")));
}

TEST(PatternFile, PieceZeroHoldsTheWholeTable)
{
  vtkNew<vtkHebbianPatternFile> file;
  file->SetFileName(HEBBIAN_DATA_DIR "/iris.csv");
  file->UpdatePiece(0, 2, 0);
  auto* table = vtkTable::SafeDownCast(file->GetOutput());
  ASSERT_EQ(table->GetNumberOfRows(), 150);
  EXPECT_TRUE(table->GetColumnByName("petal_width")->IsA("vtkDoubleArray"));
  EXPECT_EQ(table->GetValueByName(0, "sepal_length").ToDouble(), 5.1);
  EXPECT_EQ(table->GetValueByName(149, "species").ToString(), "virginica");
  // From VTK 9.3 on, a new piece number alone does not run a table's source again.
  file->Modified();
  file->UpdatePiece(1, 2, 0);
  EXPECT_EQ(table->GetNumberOfRows(), 0);
}

}
}
