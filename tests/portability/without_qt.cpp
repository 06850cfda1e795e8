// The tests of the engine give their worlds as text. These take the place of the few functions under the reader of
// worlds that use Qt, and are good only for well-formed UTF-8.
#include <fstream>
#include <iterator>

#include "formula/input_error.h"
#include "io/files.h"
#include "io/json_text.h"

namespace fb {

Json parse_json(std::string_view bytes) { return Json::parse(bytes, nullptr, true, true); }

std::string one_line(const Json& value) { return value.dump(); }

std::string path_text(const std::filesystem::path& path) { return path.generic_string(); }

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError("The file cannot be read.").within(path_text(path));
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  if (!(std::ofstream(path, std::ios::binary) << bytes))
    throw InputError("The file cannot be written.").within(path_text(path));
}

}  // namespace fb
