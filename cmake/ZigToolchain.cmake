# Cross-compiles with the zig on the PATH, for a ZIG_TARGET such as x86_64-windows-gnu.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${ZIG_TARGET}")
if (ZIG_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
elseif (ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
else ()
  set(CMAKE_SYSTEM_NAME Linux)
endif ()

set(CMAKE_C_COMPILER zig cc -target "${ZIG_TARGET}")
set(CMAKE_CXX_COMPILER zig c++ -target "${ZIG_TARGET}")
# zig makes debugging information unless it is told not to.
set(CMAKE_CXX_FLAGS_INIT -g0)
# zig does not know macOS's -bundle, which is all that CMake says of a module there.
set(CMAKE_MODULE_LINKER_FLAGS_INIT "-s -shared")
set(CMAKE_EXE_LINKER_FLAGS_INIT -s)
