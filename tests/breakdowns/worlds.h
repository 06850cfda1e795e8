#pragma once

#include <filesystem>
#include <set>
#include <string>

// Physics that cannot go on. Each world in stops/ must fail before t = 3, with a message that matches its description.
// Each in crawls/ would take ages to get there.
namespace fb {

inline std::set<std::filesystem::path> breakdown_worlds(const std::string& folder) {
  const std::filesystem::directory_iterator files(std::filesystem::absolute("tests/breakdowns") / folder);
  return {begin(files), end(files)};
}

}  // namespace fb
