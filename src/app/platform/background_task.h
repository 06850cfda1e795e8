#pragma once

#include <QObject>
#include <QString>
#include <functional>
#include <memory>
#include <thread>

#include "analysis/monitor.h"

namespace fb {

/// One piece of work at a time on another thread, with its result handed back on this one.
class BackgroundTask : public QObject {
  Q_OBJECT

 public:
  using Delivery = std::function<void()>;
  /// Runs on the other thread, so it must own what it reads. What it returns is called here, unless it is cancelled.
  using Work = std::function<Delivery(Monitor&)>;

  using QObject::QObject;
  ~BackgroundTask() override;

  /// Cancels what is running first.
  void start(Work work);
  void cancel();

  [[nodiscard]] bool is_running() const { return monitor_ != nullptr; }
  [[nodiscard]] double progress() const { return monitor_ ? monitor_->progress() : 0; }

 signals:
  void running_changed();
  /// The work threw; this is the place and the cause.
  void failed(const QString& message);

 private:
  void stop();

  std::atomic<bool> cancel_ = false;
  std::unique_ptr<Monitor> monitor_;
  std::thread worker_;
  std::size_t generation_ = 0;
};

}  // namespace fb
