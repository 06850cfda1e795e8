#include "app/features/answer/answer_check.h"

#include <algorithm>
#include <cmath>

#include "document/document.h"
#include "document/playback.h"

namespace fb {
namespace {

bool is_same_value(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

}  // namespace

RunPlan plan_to_stop(const Playback& playback) {
  const Stop* stop = playback.stop();
  if (stop == nullptr) return {};
  const auto is_earlier = [stop](const Stop& other) { return other.time() < stop->time(); };
  return {.halts_passed = static_cast<std::size_t>(std::ranges::count_if(playback.recording().stops, is_earlier))};
}

AnswerCheck::AnswerCheck(const Document& document, const Playback& playback, Jobs& jobs, QObject* parent)
    : QObject(parent), document_(document), playback_(playback), task_(jobs) {
  // While a slider is dragged, the cores are better spent on the run itself.
  pause_.setSingleShot(true);
  pause_.setInterval(150);
  connect(&pause_, &QTimer::timeout, this, &AnswerCheck::start);
  connect(&playback, &Playback::state_changed, this, &AnswerCheck::follow_stop);
  connect(&playback, &Playback::recording_changed, this, &AnswerCheck::follow_stop);
  connect(&playback, &Playback::frame_changed, this, &AnswerCheck::follow_stop);
  connect(&document, &Document::world_changed, this, [this] {
    answer_.clear();
    follow_stop();
  });
}

const ErrorEstimate* AnswerCheck::estimate() const {
  const Stop* stop = playback_.stop();
  if (!estimate_ || stop == nullptr) return nullptr;
  return std::ranges::equal(stop->answer, estimate_->values, is_same_value, &AnswerLine::value) ? &*estimate_ : nullptr;
}

void AnswerCheck::follow_stop() {
  const Stop* stop = playback_.stop();
  const std::vector<AnswerLine> answer = stop != nullptr && stop->halt ? stop->answer : std::vector<AnswerLine>();
  if (!answer.empty() && std::ranges::equal(answer, answer_, is_same_value, &AnswerLine::value, &AnswerLine::value)) {
    return;
  }
  answer_ = answer;
  task_.cancel();
  answer.empty() ? pause_.stop() : pause_.start();
}

void AnswerCheck::start() {
  std::vector<std::string> formulas(answer_.size());
  std::ranges::transform(answer_, formulas.begin(), &AnswerLine::formula);
  task_.start([this, world = document_.world(), plan = plan_to_stop(playback_), formulas](Monitor& monitor) {
    return [this, estimate = estimate_errors(world, plan, formulas, monitor)] {
      estimate_ = estimate;
      emit finished();
    };
  });
}

}  // namespace fb
