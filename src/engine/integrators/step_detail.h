#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/integrators/integrator.h"

// An integrator knows a force only at its stages. These see to it that no pulse or wave passes between them.
namespace fb {

/// The motion along a stretch of a step. A coordinate that changes by no more than its noise is held still.
void sample_motion(const System& system, const Modes& modes, const Scales& scales, const Step& step, double from,
                   double to, SampledMotion& motions);

/// A stretch from `time` that is too short to divide.
double finest_stretch(double time, const StepMemory& memory);

/// A body at rest where a pulse sets in has no speed yet to judge an error by. This is about the least that the pulse
/// will give each node, from the forces at doubling times after the start of a step.
std::vector<double> coming_speeds(const System& system, const Modes& modes, const Step& step);

/// The forces, paths and turning shapes of a system that can hide detail from a step.
class StepDetail {
 public:
  explicit StepDetail(const System& system);

  /// Takes a step, and takes it again, shorter, until it resolves them all. A fixed step stays as it is: then this
  /// gives the part that it is far too long for, if any. Throws RunFailure.
  std::optional<PartRef> take(Integrator& integrator, Dynamics& dynamics, const Scales& scales,
                              const StepMemory& before, StepMemory& memory, Step& step);

 private:
  Undersampling judge(const Modes& modes, const Scales& scales, const Step& step, double length);

  const System* system_;
  std::vector<std::size_t> forces_;
  std::vector<std::size_t> paths_;
  std::vector<Turning> angles_;
  SampledMotion motions_;
  PartRef waviest_;
};

std::string missed_detail_warning(const System& system, PartRef part);

}  // namespace fb
