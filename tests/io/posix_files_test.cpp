// Mishaps that only POSIX lets a test arrange.
#ifndef _WIN32

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "formula/input_error.h"
#include "io/files.h"
#include "io/scratch_folder.h"

namespace fb {
namespace {

// While this lasts, no file can grow past 100 bytes.
class NearlyFullDisk {
 public:
  NearlyFullDisk() {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit tight{100, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
  }
  ~NearlyFullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit usual_{};
  void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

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

[[noreturn]] void overwrite_as_an_ordinary_user(const std::filesystem::path& path) {
  constexpr uid_t nobody = 65534;
  if (geteuid() == 0 && setuid(nobody) != 0) _exit(1);
  try {
    write_file(path, "new");
  } catch (const InputError& error) {
    std::cerr << error.what();
  }
  _exit(0);
}

TEST(Files, AReadOnlyFileOrFolderIsNamedAndLeftAlone) {
  using enum std::filesystem::perms;
  constexpr auto writing = owner_write | group_write | others_write;
  const ScratchFolder folder;
  write_file(folder / "world", "old");
  for (const auto& [of_folder, of_file] : {std::pair(all & ~writing, all), std::pair(all, all & ~writing)}) {
    permissions(folder.path(), of_folder);
    permissions(folder / "world", of_file);
    EXPECT_EXIT(overwrite_as_an_ordinary_user(folder / "world"), testing::ExitedWithCode(0),
                "world: .*(Permission denied|not writable). The old file is unchanged.");
    EXPECT_EQ(read_file(folder / "world"), "old");
  }
}

TEST(Files, ALinkAndItsTargetsPermissionsSurvive) {
  using enum std::filesystem::perms;
  const ScratchFolder folder;
  write_file(folder / "world", "old");
  permissions(folder / "world", owner_read | owner_write);
  create_symlink(folder / "world", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_file(folder / "world"), "new");
  EXPECT_EQ(status(folder / "world").permissions(), owner_read | owner_write);
}

TEST(Files, APipeIsRefused) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_THROW(write_file(folder / "pipe", "x"), InputError);
}

}  // namespace
}  // namespace fb

#endif
