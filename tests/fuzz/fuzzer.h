#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fb {

/// Each fuzzer defines it. Any exception that leaves it is a finding.
void try_input(std::string_view bytes);

inline void require(bool holds, const std::string& promise) {
  if (!holds) throw std::logic_error("broken: " + promise);
}

}  // namespace fb

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fb::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
