#pragma once

#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>

namespace hebbian
{

/// Joins the parts as a stream prints them, whatever the user's locale.
template <class... Parts>
std::string Text(const Parts&... parts)
{
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  (stream << ... << parts);
  return stream.str();
}

/// The values with commas between them.
template <class Values>
std::string Listed(const Values& values)
{
  std::string list;
  for (const auto& value : values)
  {
    list += Text(list.empty() ? "" : ", ", value);
  }
  return list;
}

/// Input that the user can correct. The message names the property and the cause.
class InputError : public std::runtime_error
{
public:
  template <class... Parts>
  explicit InputError(const Parts&... parts)
    : std::runtime_error(Text(parts...))
  {
  }
};

/// The run was aborted, or failed upstream or on another process, which has said why.
struct Interrupted : std::exception
{
};

}
