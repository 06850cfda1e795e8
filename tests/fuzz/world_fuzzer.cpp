#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <vector>

#include "compile/compile.h"
#include "engine/run/simulation.h"
#include "formula/input_error.h"
#include "fuzz/fuzzer.h"
#include "io/world_file.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace fb {
namespace {

// The numbers and the quoted texts that are values, not keys.
std::vector<std::string_view> values_in(std::string_view text) {
  std::vector<std::string_view> values;
  for (std::size_t start = 0; (start = text.find_first_of("\"-0123456789", start)) != std::string_view::npos;) {
    const std::size_t end = text[start] == '"' ? text.find('"', start + 1) + 1 : text.find_first_of(",]}", start);
    if (end == 0 || end >= text.size()) break;
    if (text[end] != ':') values.push_back(text.substr(start, end - start));
    start = end;
  }
  return values;
}

std::string with_a_value_replaced(std::string_view text, std::minstd_rand& random) {
  constexpr auto extremes = std::to_array<std::string_view>(
      {"0", "-1", "1", "1e308", "-1e308", "1e155", "1e30", "1e-30", "1e-320", "\"\"", "\"1/x\"", "\"sqrt(t)\"", "[]"});
  const std::vector<std::string_view> values = values_in(text);
  if (values.empty()) return std::string(text);
  const auto any_of = [&](const auto& list) { return list[random() % list.size()]; };
  const std::string_view old = any_of(values);
  return std::string(text).replace(old.data() - text.data(), old.size(),
                                   random() % 2 == 0 ? any_of(values) : any_of(extremes));
}

}  // namespace

// What opening a file does, and then saving it.
void try_input(std::string_view bytes) {
  std::optional<World> world;
  try {
    world = parse_world(bytes);
  } catch (const InputError&) {
    return;
  }
  const std::string saved = world_text(*world);
  require(world_text(parse_world(saved)) == saved, "a saved world reads back the same");
  for (const BodyState& body : Simulation(compile(*world)).snapshot().bodies) {
    require(is_finite(body.position) && is_finite(body.velocity), "the start is finite");
  }
}

}  // namespace fb

// Nearly every change of bytes ends at the JSON parser, so half the changes replace a whole value.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 2 == 0) return LLVMFuzzerMutate(data, size, max_size);
  const std::string changed = fb::with_a_value_replaced({reinterpret_cast<const char*>(data), size}, random);
  return changed.copy(reinterpret_cast<char*>(data), max_size);
}
