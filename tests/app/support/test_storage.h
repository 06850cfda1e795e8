#pragma once

#include <QDir>
#include <deque>
#include <functional>
#include <utility>

#include "app/platform/disk_storage.h"

namespace fb {

/// The disk, which can be made to leave requests for later, as a browser's storage does.
class TestStorage : public DiskStorage {
 public:
  void be_late() { is_late_ = true; }
  /// Carries out the requests that wait, and those that they lead to.
  void catch_up() {
    while (!waiting_.empty()) {
      const std::function<void()> request = std::move(waiting_.front());
      waiting_.pop_front();
      request();
    }
  }

  [[nodiscard]] QDir folder(DataFolder which) const { return {path_in(which, {})}; }

  void list(DataFolder which, Reply<std::vector<FileInfo>> reply) override {
    take([=, this] { DiskStorage::list(which, reply); });
  }
  void look_up(const QString& path, Reply<std::optional<FileInfo>> reply) override {
    take([=, this] { DiskStorage::look_up(path, reply); });
  }
  void fetch(const QString& path, Reply<Fallible<FileContents>> reply) override {
    take([=, this] { DiskStorage::fetch(path, reply); });
  }
  void store(const QString& path, std::string bytes, Reply<Fallible<FileInfo>> reply) override {
    take([=, this] { DiskStorage::store(path, bytes, reply); });
  }
  void remove(const QString& path) override {
    take([=, this] { DiskStorage::remove(path); });
  }
  void move(const QString& path, const std::optional<QString>& new_path, Reply<Fallible<QString>> reply) override {
    take([=, this] { DiskStorage::move(path, new_path, reply); });
  }
  void hold_abandoned(Reply<std::vector<AbandonedFile>> reply) override {
    take([=, this] { DiskStorage::hold_abandoned(reply); });
  }

 private:
  void take(const std::function<void()>& request) { is_late_ ? waiting_.push_back(request) : request(); }

  bool is_late_ = false;
  std::deque<std::function<void()>> waiting_;
};

/// What a request to the disk replies, which it does at once. `request` is given the reply to pass on.
template <class Answer, class Request>
Answer answer_to(const Request& request) {
  const QObject context;
  std::optional<Answer> given;
  request(Reply<Answer>(&context, [&given](const Answer& answer) { given = answer; }));
  return given.value();
}

}  // namespace fb
