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

#include <string>

class VTKHEBBIANFILTERS_EXPORT vtkHebbianPatternFile : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianPatternFile* New();
  vtkTypeMacro(vtkHebbianPatternFile, vtkHebbianAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The file to read, which must be UTF-8 text.
  vtkSetStdStringFromCharMacro(FileName);
  vtkGetCharFromStdStringMacro(FileName);
  ///@}

  ///@{
  /// How to read a number such as 1,234: 0 as the file's other numbers show, which is the
  /// default; 1 with a decimal point; 2 with a decimal comma.
  vtkSetMacro(DecimalMark, int);
  vtkGetMacro(DecimalMark, int);
  ///@}

protected:
  vtkHebbianPatternFile();
  ~vtkHebbianPatternFile() override = default;

  void Compute(hebbian::Request& request) override;

private:
  vtkHebbianPatternFile(const vtkHebbianPatternFile&) = delete;
  void operator=(const vtkHebbianPatternFile&) = delete;

  std::string FileName;
  int DecimalMark = 0;
};

#endif
