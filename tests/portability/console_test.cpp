#ifdef _WIN32

#include "cli/console.h"

#include <gtest/gtest.h>
#include <io.h>
#include <windows.h>

#include <iostream>

namespace fb {
namespace {

// In a process of its own, as the tests' may have no console or the user's.
[[noreturn]] void tell_code_pages_of_a_new_console() {
  constexpr UINT dos_code_page = 437;
  FreeConsole();
  AllocConsole();
  SetConsoleOutputCP(dos_code_page);
  {
    const Utf8Console console;
    std::cerr << GetConsoleOutputCP();
  }
  std::cerr << " then " << GetConsoleOutputCP();
  std::exit(0);
}

TEST(WindowsConsole, IsUtf8ForAsLongAsWePrint) {
  EXPECT_EXIT(tell_code_pages_of_a_new_console(), testing::ExitedWithCode(0), "65001 then 437");
}

TEST(WindowsConsole, LinesEndAsOnOtherSystems) {
  const auto bytes_in_a_line = [] {
    const HANDLE output = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stdout)));
    const DWORD before = GetFileSize(output, nullptr);
    std::cout << "x" << std::endl;
    return GetFileSize(output, nullptr) - before;
  };
  testing::internal::CaptureStdout();
  const DWORD in_text_mode = bytes_in_a_line();
  const Utf8Console console;
  const DWORD as_we_print = bytes_in_a_line();
  testing::internal::GetCapturedStdout();
  EXPECT_EQ(in_text_mode, 3U);
  EXPECT_EQ(as_we_print, 2U);
}

}  // namespace
}  // namespace fb

#endif
