#include "elements/stand_ins.h"

namespace fb {
namespace {

class Released : public Constraint {
 public:
  explicit Released(std::unique_ptr<const Constraint> law) : law_(std::move(law)), idle_rows_(law_->rows().size()) {}

  [[nodiscard]] std::vector<RowLaw> rows() const override { return {}; }
  void measure(std::size_t /*index*/, const Motion& /*motion*/, Row& /*row*/) const override {}
  [[nodiscard]] std::span<const ConstraintQuantity> quantities() const override { return law_->quantities(); }
  [[nodiscard]] double read(std::size_t quantity, const Motion& motion,
                            std::span<const RowReading> /*rows*/) const override {
    return law_->read(quantity, motion, idle_rows_);
  }

 private:
  std::unique_ptr<const Constraint> law_;
  std::vector<RowReading> idle_rows_;
};

class HeldStill : public Force {
 public:
  HeldStill(std::unique_ptr<const Force> law, double time) : law_(std::move(law)), still_{time} {}

  [[nodiscard]] std::size_t switch_count() const override { return law_->switch_count(); }
  void choose_switches(const Motion& motion, std::span<double> switches) const override {
    law_->choose_switches(at_rest(motion), switches);
  }
  [[nodiscard]] double margin(std::size_t index, const Motion& motion, Switches switches) const override {
    return law_->margin(index, at_rest(motion), switches);
  }
  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    law_->apply(at_rest(motion), switches, sink);
  }
  [[nodiscard]] bool follows_other_forces() const override { return law_->follows_other_forces(); }
  [[nodiscard]] bool has_detail() const override { return law_->has_detail(); }
  [[nodiscard]] Undersampling undersampling(const SampledMotion& motions, Switches switches) const override {
    SampledMotion resting;
    for (std::size_t i = 0; i < motions.size(); ++i) resting.at(i) = at_rest(motions.at(i));
    return law_->undersampling(resting, switches);
  }

 private:
  const Motion& at_rest(const Motion& motion) const {
    still_.phase.resize(motion.phase.size());
    for (std::size_t node = 0; node < motion.size(); ++node) still_.position(node) = motion.position(node);
    return still_;
  }

  std::unique_ptr<const Force> law_;
  mutable Motion still_;
};

}  // namespace

std::unique_ptr<const Constraint> released(std::unique_ptr<const Constraint> law) {
  return std::make_unique<Released>(std::move(law));
}

std::unique_ptr<const Force> held_still(std::unique_ptr<const Force> law, double time) {
  return std::make_unique<HeldStill>(std::move(law), time);
}

}  // namespace fb
