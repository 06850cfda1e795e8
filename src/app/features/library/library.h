#pragma once

#include <QDir>
#include <QStringList>

#include "model/world.h"

// The user's own worlds: plain files in one folder. What changes it throws InputError, and then changes nothing.
namespace fb {

QDir library_folder();

/// Their paths, the latest first.
QStringList library_files();

/// Saves a copy that replaces nothing, and returns its title: `title`, with a number after it if that is taken.
QString add_to_library(World world, const QString& title);

void retitle_in_library(const QString& path, const QString& title);

/// Moves it to the system's trash, and returns where it is now.
QString remove_from_library(const QString& path);
void restore_to_library(const QString& path_in_trash, const QString& path);

/// "NAME.freebody", without the characters that some system forbids.
QString file_name_for(const QString& title);

}  // namespace fb
