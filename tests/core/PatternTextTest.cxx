#include "core/patterns/PatternText.h"
#include "core/base/Error.h"

#include <gmock/gmock.h>

#include <string>

namespace hebbian::patterntext
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsNan;

std::vector<std::string> Names(const PatternTable& table)
{
  std::vector<std::string> names;
  for (const PatternColumn& column : table.Columns)
  {
    names.push_back(column.Name);
  }
  return names;
}

std::vector<double> FirstColumn(std::string_view text, DecimalMark mark = DecimalMark::Automatic)
{
  return ParsePatterns(text, mark).Columns.at(0).Numbers;
}

std::string Refusal(std::string_view text)
{
  try
  {
    ParsePatterns(text);
  }
  catch (const InputError& error)
  {
    return error.what();
  }
  return "accepted";
}

void ExpectCleanValues(const PatternTable& table)
{
  ASSERT_EQ(table.Columns.size(), 2U);
  EXPECT_THAT(table.Columns[0].Numbers, ElementsAre(7.5, -0.25, 3));
  EXPECT_THAT(table.Columns[1].Numbers, ElementsAre(1, 12.75, -4.5));
  EXPECT_THAT(table.Warnings, IsEmpty());
}

TEST(PatternText, EveryWayOfSavingGivesTheCleanTable)
{
  for (const char* text : {
         "on,off\n7.5,1\n-0.25,12.75\n3,-4.5\n",
         "on,off\r\n7.5,1\r\n-0.25,12.75\r\n3,-4.5",
         "on,off\r7.5,1\r-0.25,12.75\r3,-4.5\r",
         "\uFEFFon,off\n7.5,1\n-0.25,12.75\n3,-4.5\n",
         "on;off\n7,5;1\n-0,25;12,75\n3;-4,5\n",
         "sep=;\non;off\n7.5;1\n-0.25;12.75\n3;-4.5\n",
         "on\toff\n7,5\t1\n-0,25\t12,75\n3\t-4,5\n",
         "on|off\n7.5|1\n-0.25|12.75\n3|-4.5\n",
         " on , off \n 7.5 , 1\n-0.25,\t12.75\u00A0\n3, -4.5 ",
         "  on   off\n  7.5   1 \n-0.25  12.75\n    3  -4.5\n",
         "on off\n7,5 1\n-0,25 12,75\n3 -4,5\n",
         "\"on\",\"off\"\n\"7,5\",\"1\"\n\"-0,25\", \"12,75\" \n3,\"-4,5\"\n",
         "on,off\n+7.5e0,1.\n\u2212.25,1275E-2\n3.000,-4.500\n",
         "Mouse 4, session 2\n\non,off\n7.5,1\n\n-0.25,12.75\n  \n3,-4.5\n,\n,\n",
         "Rates, day two\non,off\nHz,spikes/s\n7.5,1\n-0.25,12.75\n3,-4.5\n",
         "Subject,12\nDate,today\non,off\n7.5,1\n-0.25,12.75\n3,-4.5\n",
         "Rates;;\n;;\non;off;\n(Hz);(Hz);\n7,5;1;\n-0,25;12,75;\n3;-4,5;\n",
         "on,off\n-,-\n7.5,1\n-0.25,12.75\n3,-4.5\n",
         ",on,off\n0,7.5,1\n1,-0.25,12.75\n2,3,-4.5\n",
         "\ton\toff\n0\t7.5\t1\n1\t-0.25\t12.75\n2\t3\t-4.5\n",
         "\"\",\"on\",\"off\"\n\"a\",7.5,1\n\"b\",-0.25,12.75\n\"c\",3,-4.5\n",
         "\"on\" \"off\"\n\"1\" 7.5 1\n\"2\" -0.25 12.75\n\"3\" 3 -4.5\n",
         "# on off\n7.5 1\n-0.25 12.75\n3 -4.5\n",
         "# saved by NumPy\n# on,off\n7.5,1\n-0.25,12.75\n3,-4.5\n",
       })
  {
    SCOPED_TRACE(text);
    const PatternTable table = ParsePatterns(text);
    ExpectCleanValues(table);
    EXPECT_THAT(Names(table), ElementsAre("on", "off"));
  }
}

TEST(PatternText, ColumnsWithoutAHeaderAreNumbered)
{
  for (const char* text :
    { "7.5\t1\n-0.25\t12.75\n3\t-4.5\n", "Rates\n7,5;1\n-0,25;12,75\n3;-4,5\n" })
  {
    const PatternTable table = ParsePatterns(text);
    ExpectCleanValues(table);
    EXPECT_THAT(Names(table), ElementsAre("Column 1", "Column 2"));
  }
  const PatternTable pandas = ParsePatterns(",0,1\n0,7.5,1\n1,-0.25,12.75\n2,3,-4.5\n");
  ExpectCleanValues(pandas);
  EXPECT_THAT(Names(pandas), ElementsAre("0", "1"));
}

TEST(PatternText, MissingValuesAreNaNAndKeepTheirColumn)
{
  const PatternTable table = ParsePatterns("a\tb\n\t1\n2\nNA\t#DIV/0!\n1e999\t4\n5\t6\n");
  EXPECT_THAT(table.Columns.at(0).Numbers, ElementsAre(IsNan(), 2, IsNan(), IsNan(), 5));
  EXPECT_THAT(table.Columns.at(1).Numbers, ElementsAre(1, IsNan(), IsNan(), 4, 6));
  EXPECT_THAT(table.Warnings, IsEmpty());
}

TEST(PatternText, TextColumnsKeepTheirQuotedText)
{
  const PatternTable table =
    ParsePatterns("note,\u00B5V,\u00B5V\n\"a, \"\"b\"\"\nc\",1,2\n5\" wide,3,4\nC:\\new,5,6\n");
  EXPECT_THAT(Names(table), ElementsAre("note", "\u00B5V", "\u00B5V (2)"));
  EXPECT_THAT(table.Columns.at(0).Texts, ElementsAre("a, \"b\"\nc", "5\" wide", "C:\\new"));
  EXPECT_THAT(table.Columns.at(2).Numbers, ElementsAre(2, 4, 6));
}

TEST(PatternText, SpacesInLabelsDoNotSeparate)
{
  EXPECT_THAT(Names(ParsePatterns("day,a,b\nday 100 of 200,1,2\nday 101 of 200,3,4\n")),
    ElementsAre("day", "a", "b"));
}

TEST(PatternText, WhatIsLeftOutIsReported)
{
  const PatternTable stray = ParsePatterns("a,b\nabout 1,2\n3,4\n5,6\n");
  EXPECT_THAT(stray.Columns.at(0).Numbers, ElementsAre(IsNan(), 3, 5));
  EXPECT_THAT(stray.Warnings, ElementsAre(HasSubstr("\"about 1\" on line 2")));

  const PatternTable totals = ParsePatterns("id,a,b\nx,1,2\ny,3,4\nTotal,4,6\nEnd of file\n");
  EXPECT_THAT(totals.Columns.at(1).Numbers, ElementsAre(1, 3));
  EXPECT_THAT(totals.Warnings, ElementsAre(HasSubstr("2. The first is \"Total,4,6\" on line 4")));

  EXPECT_THAT(ParsePatterns("1x,2\n3,4\n5,6\n").Warnings, ElementsAre(HasSubstr("header")));
}

TEST(PatternText, OtherNumbersSettleAnAmbiguousOne)
{
  EXPECT_THAT(FirstColumn("a;b\n1.234;0,5\n1.234,5;1\n"), ElementsAre(1234, 1234.5));
  EXPECT_THAT(FirstColumn("a;b\n1.234;0.5\n1,234;1\n"), ElementsAre(1.234, 1234));
  EXPECT_THAT(FirstColumn("a;b\n1,234;0,500\n1\u00A0234;1\n"), ElementsAre(1.234, 1234));
  EXPECT_THAT(FirstColumn("a,b\n1.234,5.678\n"), ElementsAre(1.234));
}

TEST(PatternText, AnAmbiguousNumberNeedsTheDecimalMark)
{
  const char* text = "a;b\r\n1;2\r\n1.234;5\r\n";
  EXPECT_THAT(Refusal(text), HasSubstr("\"1.234\" on line 3 is ambiguous"));
  EXPECT_THAT(FirstColumn(text, DecimalMark::Point), ElementsAre(1, 1.234));
  EXPECT_THAT(FirstColumn(text, DecimalMark::Comma), ElementsAre(1, 1234));
  EXPECT_THAT(Refusal("a,b\n\"1,234\",5\n"), HasSubstr("ambiguous"));
  EXPECT_THAT(Refusal("a\tb\n1,234\t5\n1,5\t2.5\n"), HasSubstr("ambiguous"));
}

TEST(PatternText, RefusalsNameTheCause)
{
  using namespace std::string_view_literals;
  EXPECT_THAT(Refusal("title\n\xB5V,b\n1,2\n"), HasSubstr("Line 2 is not UTF-8"));
  EXPECT_THAT(Refusal("1\0,\0002\0"sv), HasSubstr("not UTF-8"));
  EXPECT_THAT(Refusal(""), HasSubstr("no rows of numbers"));
  EXPECT_THAT(Refusal("a,b\n"), HasSubstr("no rows of numbers"));
  EXPECT_THAT(Refusal("a,b\n7,5,1,25\n3,5,2,75\n"), HasSubstr("Line 2 has 4 cells"));
  EXPECT_THAT(Refusal("1,2\n3,4\n5,6,7\n"), HasSubstr("Line 3 has 3 cells"));
}

TEST(PatternText, ASmallFileCannotMakeAVastTable)
{
  std::string text = "a,b" + std::string(5000, ',') + "\n";
  for (int row = 0; row < 5000; ++row)
  {
    text += "1,2\n";
  }
  EXPECT_THAT(Refusal(text), HasSubstr("far fewer cells"));
}

}
}
