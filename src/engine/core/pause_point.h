#pragma once

namespace fb {

/// Whether the user may end the work at a pause, by an AnalysisCancelled that is thrown from it.
enum class Pause { MustGoOn, MayEnd };

/// Set by a platform that has no threads, to serve the user in the middle of a job. If the job's owner goes meanwhile,
/// it throws something that is no std::exception.
inline void (*on_pause_point)(Pause) = nullptr;

inline void pause_point(Pause pause) {
  if (on_pause_point != nullptr) on_pause_point(pause);
}

}  // namespace fb
