#include "app/platform/background_task.h"

#include <exception>

namespace fb {

BackgroundTask::~BackgroundTask() { stop(); }

void BackgroundTask::start(Work work) {
  stop();
  monitor_ = std::make_unique<Monitor>(&cancel_);
  worker_ = std::thread([this, work = std::move(work), &monitor = *monitor_, generation = generation_] {
    Delivery delivery;
    try {
      delivery = work(monitor);
    } catch (const std::exception& error) {
      // The lines after the first mark a spot in a formula, for a terminal.
      delivery = [this, message = QString::fromUtf8(error.what()).section(u'\n', 0, 0)] { emit failed(message); };
    }
    QMetaObject::invokeMethod(this, [this, generation, delivery = std::move(delivery)] {
      if (generation != generation_) return;
      cancel();
      delivery();
    });
  });
  emit running_changed();
}

void BackgroundTask::cancel() {
  if (!is_running()) return;
  stop();
  emit running_changed();
}

void BackgroundTask::stop() {
  cancel_ = true;
  if (worker_.joinable()) worker_.join();
  cancel_ = false;
  monitor_.reset();
  ++generation_;
}

}  // namespace fb
