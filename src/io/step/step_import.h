#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "model/world.h"

namespace fb {

struct StepImport {
  World world;
  /// One line for each thing that was not carried over. None of them affects the motion.
  std::vector<std::string> left_out;
};

/// Whether its name ends in ".step".
bool is_step_file(const std::filesystem::path& path);

/// From the XML of KDE Step. Throws InputError if it is damaged, or if the world would move otherwise than in Step.
StepImport parse_step(std::string_view xml);

/// The same from a file, whose name becomes the title.
StepImport parse_step_file(std::string_view xml, const std::filesystem::path& path);
StepImport import_step(const std::filesystem::path& path);

}  // namespace fb
