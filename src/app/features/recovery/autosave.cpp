#include "app/features/recovery/autosave.h"

#include <utility>

#include "document/document.h"

namespace fb {

Autosave::Autosave(Document& document) : document_(document) {
  writer_.setMaxThreadCount(1);
  pause_.setSingleShot(true);
  pause_.setInterval(std::chrono::seconds(1));
  connect(&pause_, &QTimer::timeout, this, [this] {
    if (behind_) write();
  });
  connect(&document, &Document::world_changed, this, &Autosave::follow);
  connect(&document, &Document::file_state_changed, this, &Autosave::follow);
  // A copy that outlived the save would be offered as unsaved work after a crash.
  connect(&document, &Document::saved, this, [this] { writer_.waitForDone(); });
}

Autosave::~Autosave() {
  if (behind_) write();
  writer_.waitForDone();
}

std::optional<InputError> Autosave::recover(const AbandonedWork& abandoned) {
  const UnsavedWork& work = abandoned.work;
  if (std::optional<InputError> refusal = document_.open(work.world, work.path)) return refusal;
  file_ = abandoned.file;
  document_.mark_unsaved(work.file_time);
  return std::nullopt;
}

void Autosave::discard() {
  behind_ = false;
  pause_.stop();
  writer_.start([file = file_] { file->erase(); });
}

void Autosave::follow() {
  if (!document_.is_modified()) {
    discard();
  } else if (writing_ || pause_.isActive()) {
    behind_ = true;
  } else {
    write();
  }
}

void Autosave::write() {
  behind_ = false;
  writing_ = true;
  const UnsavedWork work{document_.world(), document_.title(), document_.path(), document_.file_time()};
  writer_.start([this, file = file_, work] {
    QString failure;
    try {
      file->write(work);
    } catch (const InputError& error) {
      failure = QString::fromStdString(error.cause());
    }
    QMetaObject::invokeMethod(this, [this, failure] { finish_writing(failure); });
  });
}

void Autosave::finish_writing(const QString& failure) {
  writing_ = false;
  pause_.start();
  const bool was_failing = std::exchange(failing_, !failure.isEmpty());
  if (!failing_) return;
  behind_ = document_.is_modified();
  if (!was_failing) emit failed(failure);
}

}  // namespace fb
