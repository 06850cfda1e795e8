#pragma once

#include <QObject>
#include <QTimer>
#include <optional>

#include "analysis/error_estimate.h"
#include "app/platform/background_task.h"
#include "document/recording.h"

namespace fb {

class Document;
class Playback;

/// The run up to the stop at which the playhead stands, or else to the first.
RunPlan plan_to_stop(const Playback& playback);

/// Estimates, in the background, the errors of the answer at which the playhead stands.
class AnswerCheck : public QObject {
  Q_OBJECT

 public:
  AnswerCheck(const Document& document, const Playback& playback, Jobs& jobs, QObject* parent);

  /// Null until it is known, and for a run that was steered, which cannot be repeated.
  [[nodiscard]] const ErrorEstimate* estimate() const;

 signals:
  void finished();

 private:
  void follow_stop();
  void start();

  const Document& document_;
  const Playback& playback_;
  std::vector<AnswerLine> answer_;
  std::optional<ErrorEstimate> estimate_;
  QTimer pause_;
  BackgroundTask task_;
};

}  // namespace fb
