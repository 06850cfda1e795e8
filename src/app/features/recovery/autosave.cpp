#include "app/features/recovery/autosave.h"

#include <utility>

#include "app/features/recovery/recovery_file.h"
#include "document/document.h"

namespace fb {

Autosave::Autosave(Document& document, Storage& storage) : document_(document), file_(storage.hold_new()) {
  pause_.setSingleShot(true);
  pause_.setInterval(std::chrono::seconds(1));
  connect(&pause_, &QTimer::timeout, this, &Autosave::catch_up);
  connect(&document, &Document::world_changed, this, &Autosave::follow);
  connect(&document, &Document::file_state_changed, this, &Autosave::follow);
  // A copy that outlived the save would be offered as unsaved work after a crash.
  connect(&document, &Document::saved, this, [this] { file_->flush(); });
}

Autosave::~Autosave() { catch_up(); }

void Autosave::catch_up() {
  if (behind_) write();
}

void Autosave::adopt(std::shared_ptr<HeldFile> file) {
  file_ = std::move(file);
  writing_ = false;  // The earlier file will not reply.
}

void Autosave::discard() {
  behind_ = false;
  pause_.stop();
  file_->remove();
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
  const UnsavedWork work{document_.world(), document_.title(), document_.file()};
  file_->store([work] { return recovery_text(work); }, {this, std::bind_front(&Autosave::finish_writing, this)});
}

void Autosave::finish_writing(const std::optional<InputError>& failure) {
  writing_ = false;
  pause_.start();
  const bool was_failing = std::exchange(failing_, failure.has_value());
  if (!failure) return;
  behind_ = document_.is_modified();
  if (!was_failing) emit failed(QString::fromStdString(failure->cause()));
}

}  // namespace fb
