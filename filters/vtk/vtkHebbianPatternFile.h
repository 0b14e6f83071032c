/**
 * @class vtkHebbianPatternFile
 * @brief Reads a table of input patterns from a CSV or TSV file, as people save it.
 *
 * The separator, the decimal mark and the header are found from the text. Numeric columns are
 * doubles, with NaN for a missing value; the others are strings. Piece 0 holds the whole table.
 */
#ifndef vtkHebbianPatternFile_h
#define vtkHebbianPatternFile_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianPatternFile : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianPatternFile* New();
  vtkTypeMacro(vtkHebbianPatternFile, vtkHebbianAlgorithm);

  /// The file to read, which must be UTF-8 text.
  vtkHebbianTextMacro(FileName);

  /// How to read a number such as 1,234: 0 as the file's other numbers show, which is the
  /// default; 1 with a decimal point; 2 with a decimal comma.
  vtkHebbianNumberMacro(DecimalMark, int);

  /// Which row names the columns: 0 the one that looks most like a header, which is the default;
  /// 1 the first that is not a title or a comment; 2 none.
  vtkHebbianNumberMacro(Header, int);

  /// Whether an empty FileName gives an empty table, rather than an error. The default is off.
  vtkHebbianSwitchMacro(WaitForFile);

protected:
  vtkHebbianPatternFile()
    : vtkHebbianAlgorithm("PatternFile")
  {
  }
};

#endif
