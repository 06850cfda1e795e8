#pragma once

#include <QString>
#include <string>

namespace fb {

/// An unsent e-mail, as an .eml file, with a world attached.
std::string mail_draft(const QString& title, const QString& file_name, const std::string& world_text);

}  // namespace fb
