#pragma once

#include <array>
#include <boost/config.hpp>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/anchor.h"
#include "engine/core/snapshot.h"
#include "formula/formula_set.h"

namespace fb {

/// Sums forces by node, and lists them with their label only if somebody asks.
class ForceSink {
 public:
  ForceSink(std::span<Vec2> totals, std::vector<ForceOnBody>* listed) : totals_(totals), listed_(listed) {}

  void set_label(const ForceLabel& label) { label_ = &label; }
  BOOST_FORCEINLINE void add(std::size_t node, Vec2 force) {
    totals_[node] += force;
    if (listed_ != nullptr) list(node, force);
  }
  void add(const Anchor& anchor, Vec2 force, const Motion& motion) {
    anchor.is_off_centre() ? add_off_centre(anchor, force, motion) : add(anchor.node, force);
  }
  /// A body with no angle takes it without effect.
  void add_torque(const Anchor& body, double torque) {
    if (body.turning) totals_[body.turning->node].x += torque / body.turning->radius;
    if (listed_ != nullptr) listed_->push_back({body.node, *label_, {}, 0, torque});
  }
  /// Newton's third law: `force` on one anchor and its opposite on the other.
  void add_pair(const Anchor& anchor, const Anchor& other, Vec2 force, const Motion& motion) {
    add(anchor, force, motion);
    add(other, -force, motion);
  }
  /// Calls apply(sink) for a force to which node `own[i]` is node `theirs[own[i]]`. `scratch` has room for those.
  template <class Apply>
  void relay(std::span<const std::size_t> own, std::span<const std::size_t> theirs, std::span<Vec2> scratch,
             const Apply& apply) {
    for (const std::size_t node : own) scratch[theirs[node]] = totals_[node];
    ForceSink other(scratch, listed_);
    other.label_ = label_;
    const std::size_t first = listed_ != nullptr ? listed_->size() : 0;
    apply(other);
    for (const std::size_t node : own) totals_[node] = scratch[theirs[node]];
    for (ForceOnBody& force : listed_ != nullptr ? std::span(*listed_).subspan(first) : std::span<ForceOnBody>())
      force.body = static_cast<std::size_t>(std::ranges::lower_bound(theirs, force.body) - theirs.begin());
  }

  [[nodiscard]] Vec2 total(std::size_t node) const { return totals_[node]; }

 private:
  void list(std::size_t node, Vec2 force);
  void add_off_centre(const Anchor& anchor, Vec2 force, const Motion& motion);

  std::span<Vec2> totals_;
  std::vector<ForceOnBody>* listed_;
  const ForceLabel* label_ = nullptr;
};

/// Something that is smooth in time while its switches stay on their branches.
class Switched {
 public:
  virtual ~Switched() = default;

  [[nodiscard]] virtual std::size_t switch_count() const { return 0; }
  /// Moves each switch to the branch that holds now. At the start they all come in as NaN.
  virtual void choose_switches(const Motion& /*motion*/, std::span<double> /*switches*/) const {}
  /// Not negative while a switch's branch holds.
  [[nodiscard]] virtual double margin(std::size_t /*index*/, const Motion& /*motion*/, Switches /*switches*/) const {
    return infinity;
  }
};

/// The motion at even times along a stretch of a step.
using SampledMotion = std::array<Motion, Samples{}.size()>;

class Force;

/// Many forces of one kind, summed in one loop when nobody asks for their labels.
class ForceBatch {
 public:
  virtual ~ForceBatch() = default;
  /// False if the force is not of its kind.
  virtual bool take(const Force& force) = 0;
  virtual void apply(const Motion& motion, std::span<Vec2> totals) const = 0;
};

/// A force law: a pure function of the motion and its switches.
class Force : public Switched {
 public:
  /// Which nodes it adds to, and in what order, may depend on the switches only.
  virtual void apply(const Motion& motion, Switches switches, ForceSink& sink) const = 0;
  [[nodiscard]] virtual double potential(const Motion& /*motion*/, Switches /*switches*/) const { return 0; }
  /// The power that it turns into heat.
  [[nodiscard]] virtual double dissipation(const Motion& /*motion*/, Switches /*switches*/) const { return 0; }
  /// A force that can come and go between two samples of it says so, and then how well a stretch resolves it.
  [[nodiscard]] virtual bool has_detail() const { return false; }
  [[nodiscard]] virtual Undersampling undersampling(const SampledMotion& /*motions*/, Switches /*switches*/) const {
    return {};
  }
  /// For a force that is drawn between points. The caller fills in `part`.
  [[nodiscard]] virtual std::optional<LinkState> link(const Motion& /*motion*/, Switches /*switches*/) const {
    return std::nullopt;
  }
  /// Whether it reads the sum of the other forces, and so must be applied after them.
  [[nodiscard]] virtual bool follows_other_forces() const { return false; }
  /// An empty batch that would take this force, if its kind has one.
  [[nodiscard]] virtual std::unique_ptr<ForceBatch> new_batch() const { return nullptr; }
  virtual void retune(double /*time*/, double /*frequency*/, std::span<double> /*switches*/) const {}
};

}  // namespace fb
