#include "engine/observe/stretches.h"
#include <numeric>
#include "engine/integrators/step_detail.h"

namespace fb {

namespace {

// What acts on a fixed body or a track may come from anywhere.
std::vector<std::size_t> nodes_felt(const System& system, const Quantity& quantity) {
  std::vector<std::size_t> nodes;
  bool feels_all = quantity.reads_the_world();
  for (const PartRef part : quantity.parts()) {
    if (part.section == Section::Bodies && system.is_free(part.index)) {
      add_with_angle(system, part.index, nodes);
    } else if (part.section == Section::Forces) {
      std::ranges::copy(system.forces[part.index].nodes, std::back_inserter(nodes));
    } else if (part.section == Section::Constraints) {
      std::ranges::copy(system.constraints[part.index].nodes, std::back_inserter(nodes));
    } else {
      feels_all = true;
    }
  }
  if (!feels_all) return nodes;
  nodes.resize(system.nodes.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

}  // namespace

std::vector<Seam> seams_of(const System& system, const Quantity& quantity, const Step& step, double elapsed) {
  std::vector<Seam> seams;
  if (!step.flight) return seams;
  for (const std::size_t node : nodes_felt(system, quantity)) {
    for (const Arc& arc : step.flight->arcs_before(node, elapsed).subspan(1)) {
      if (arc.parabola.begins > 0 || arc.cause != Arc::Cause::None) seams.push_back({arc.parabola.begins, arc.cause});
    }
  }
  std::ranges::sort(seams,
                    [](Seam a, Seam b) { return std::pair(a.elapsed, b.cause) < std::pair(b.elapsed, a.cause); });
  seams.erase(std::unique(seams.begin(), seams.end(), [](Seam a, Seam b) { return a.elapsed == b.elapsed; }),
              seams.end());
  return seams;
}

double Stretches::end_of_next(double from, double to) {
  if (!quantity_.has_detail()) return to;
  const double finest =
      std::max(finest_stretch(step_.start.time + from, state_.memory), finest_stretch(from, state_.memory));
  length_ = std::min(2 * length_, to - from);
  while (length_ > finest && !is_resolved(from, from + length_)) length_ /= 2;
  --left_at_poles_;
  return length_ >= to - from ? to : from + length_;
}

bool Stretches::is_resolved(double from, double to) {
  sample_motion(dynamics_.system(), state_.modes, state_.scales, step_, from, to, motions_);
  const Undersampling found = quantity_.undersampling(
      [&](std::size_t i) { return Observation(dynamics_, state_, step_, sample_time(from, to, i), motions_.at(i)); });
  return (left_at_poles_ > 0 ? found.worst() : found.of_waves) <= 1;
}

}  // namespace fb
