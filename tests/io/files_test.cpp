#include "io/files.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "formula/input_error.h"
#include "io/scratch_folder.h"

namespace fb {
namespace {

// While this lasts, no file can grow past 100 bytes.
class NearlyFullDisk {
 public:
  NearlyFullDisk() {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit small{100, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  ~NearlyFullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit usual_{};
  void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

TEST(Files, AreReplacedWhole) {
  const ScratchFolder folder;
  write_file(folder / "мир.csv", "a long first version");
  write_file(folder / "мир.csv", "second");
  EXPECT_EQ(read_file(folder / "мир.csv"), "second");
}

TEST(Files, AFullDiskLeavesTheOldFileAndNothingElse) {
  const ScratchFolder folder;
  write_file(folder / "world", "old");
  for (const std::size_t size : {200, 1'000'000}) {
    const NearlyFullDisk disk;
    EXPECT_THROW(write_file(folder / "world", std::string(size, 'x')), InputError);
  }
  EXPECT_EQ(read_file(folder / "world"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, WhatIsNotAFileIsRefused) {
  const ScratchFolder folder;
  EXPECT_THROW(read_file(folder / "missing"), InputError);
  EXPECT_THROW(read_file(folder.path()), InputError);
  EXPECT_THROW(write_file(folder / "missing/world", "x"), InputError);
  EXPECT_THROW(write_file(folder.path(), "x"), InputError);
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_THROW(write_file(folder / "pipe", "x"), InputError);
}

TEST(Files, AHugeOneIsRefused) {
  const ScratchFolder folder;
  write_file(folder / "huge", "");
  std::filesystem::resize_file(folder / "huge", max_file_bytes + 1);
  EXPECT_THROW(read_file(folder / "huge"), InputError);
}

}  // namespace
}  // namespace fb
