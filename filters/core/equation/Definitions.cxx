#include "core/equation/Definitions.h"

#include <iomanip>

namespace hebbian
{

std::optional<double> Definition::Number() const
{
  const std::vector<Term>& terms = this->Meaning.Terms;
  const bool isSigned = terms.size() == 2 && (terms[1].Word == "-" || terms[1].Word == "+");
  if (!terms[0].Word.empty() || (terms.size() > 1 && !isSigned))
  {
    return std::nullopt;
  }
  return terms.back().Word == "-" ? -terms[0].Value : terms[0].Value;
}

std::vector<Definition> ParseDefinitions(const std::string& text)
{
  const Expression whole = { "Definitions", text, {} };
  std::vector<Definition> definitions;
  for (std::size_t begin = 0; (begin = text.find_first_not_of("; \t\r\n", begin)) < text.size();)
  {
    const std::size_t end = std::min(text.find_first_of(";\r\n", begin), text.size());
    const std::size_t equals = text.find('=', begin);
    const std::vector<Term> name = equals < end && equals > begin
      ? ParseExpression(whole.Property, text, begin, equals).Terms
      : std::vector<Term>();
    if (name.size() != 1 || name[0].Word.empty() || name[0].Arguments >= 0)
    {
      throw whole.MistakeAt(
        begin, "write each as name = expression, with ; or a line end between.");
    }
    definitions.push_back(
      { name[0], ParseExpression(whole.Property, text, equals + 1, end), equals + 1, end });
    begin = end;
  }
  return definitions;
}

std::string Redefined(
  const std::string& text, const char* property, const std::string& name, double value)
{
  std::vector<std::string> numbers;
  for (const Definition& definition : ParseDefinitions(text))
  {
    if (definition.Number() && definition.Name.Word == name)
    {
      return Text(text.substr(0, definition.Begin), " ", std::setprecision(17), value,
        text.substr(definition.End));
    }
    numbers.insert(numbers.end(), definition.Number() ? 1 : 0, definition.Name.Word);
  }
  throw InputError(property, " \"", name, "\" is no plain number in Definitions, which has ",
    numbers.empty() ? "none. Add one, such as mu = 0.1" : Listed(numbers), ".");
}

}
