#pragma once

namespace hebbian
{

/// Puts the package beside this library on Python's path, and lets it set up the session.
void StartPythonPackage();

}
