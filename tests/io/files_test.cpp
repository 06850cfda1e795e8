#include "io/files.h"

#include <gtest/gtest.h>

#include "formula/input_error.h"
#include "io/scratch_folder.h"

namespace fb {
namespace {

TEST(Files, AreReplacedWhole) {
  const ScratchFolder folder;
  write_file(folder / "мир.csv", "a long first version");
  write_file(folder / "мир.csv", "second");
  EXPECT_EQ(read_file(folder / "мир.csv"), "second");
}

TEST(Files, WhatIsNotAFileIsRefused) {
  const ScratchFolder folder;
  EXPECT_THROW(read_file(folder / "missing"), InputError);
  EXPECT_THROW(read_file(folder.path()), InputError);
  EXPECT_THROW(write_file(folder / "missing/world", "x"), InputError);
  EXPECT_THROW(write_file(folder.path(), "x"), InputError);
}

TEST(Files, AHugeOneIsRefused) {
  const ScratchFolder folder;
  write_file(folder / "huge", "");
  std::filesystem::resize_file(folder / "huge", max_file_bytes + 1);
  EXPECT_THROW(read_file(folder / "huge"), InputError);
}

}  // namespace
}  // namespace fb
