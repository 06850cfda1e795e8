#include "cli/console.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <initializer_list>
#endif

namespace fb {

#ifdef _WIN32

// The manifest sets the code page of the process, but not that of the console, which outlives it.
Utf8Console::Utf8Console() : earlier_code_page_(GetConsoleOutputCP()) {
  SetConsoleOutputCP(CP_UTF8);
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

Utf8Console::~Utf8Console() {
  std::fflush(nullptr);
  SetConsoleOutputCP(earlier_code_page_);
}

#else

Utf8Console::Utf8Console() = default;
Utf8Console::~Utf8Console() = default;

#endif

}  // namespace fb
