#pragma once

#include <QString>

#include "io/step/step_import.h"

// Telling the user what was left out of a file of KDE Step.
namespace fb {

/// The world, with the whole list at the end of its description.
World with_step_notes(const StepImport& imported);

/// As much of the list as a message has room for.
QString step_summary(const std::vector<std::string>& left_out);

}  // namespace fb
