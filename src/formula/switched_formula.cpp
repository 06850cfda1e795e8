#include "formula/switched_formula.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <unordered_map>

#include "formula/algebra.h"
#include "formula/evaluator.h"

namespace fb {
namespace {

// How a mode follows from the argument a of its switch.
enum class SwitchRule {
  AtLeastZero,  // 1 if a ≥ 0, else 0
  AboveZero,    // 1 if a > 0, else 0
  Sign,         // −1, 0 or 1
  Floor,        // the n with n ≤ a < n + 1
};

struct Switch {
  SwitchRule rule;
  Expression tree;  // of its argument, in the variables and then the modes of earlier switches
  Evaluator argument;

  [[nodiscard]] double mode(std::span<const double> slots) const {
    const double a = argument(slots);
    switch (rule) {
      case SwitchRule::AtLeastZero: return a >= 0 ? 1 : 0;
      case SwitchRule::AboveZero: return a > 0 ? 1 : 0;
      case SwitchRule::Sign: return (a > 0 ? 1 : 0) - (a < 0 ? 1 : 0);
      case SwitchRule::Floor: break;
    }
    return std::isfinite(a) ? std::floor(a) : 0;
  }

  [[nodiscard]] double margin(std::span<const double> slots, double held) const {
    const double a = argument(slots);
    if (std::isnan(a) || (rule == SwitchRule::Floor && std::isinf(a))) return std::numeric_limits<double>::infinity();
    if (rule == SwitchRule::Floor) return (a - held) * (held + 1 - a);
    if (rule == SwitchRule::Sign) return held == 0 ? -std::abs(a) : held * a;
    return held == 0 ? -a : a;
  }
};

// Rewrites a tree so that each switch reads its mode from a slot after the variables. Inner switches come first.
class Freezer {
 public:
  Freezer(std::size_t variable_count, std::vector<Switch>& switches)
      : variable_count_(variable_count), switches_(&switches) {}

  Expression frozen(const Expression& expression) {
    if (expression->arguments.empty()) return expression;
    if (const auto found = done_.find(expression.get()); found != done_.end()) return found->second;
    std::vector<Expression> arguments = expression->arguments;
    for (Expression& argument : arguments) argument = frozen(argument);
    return done_[expression.get()] = on_branch(expression->operation, arguments);
  }

 private:
  [[nodiscard]] bool varies(const Expression& expression) const {
    if (expression->operation == Operation::Variable) return expression->slot < variable_count_;
    return std::ranges::any_of(expression->arguments, [this](const Expression& argument) { return varies(argument); });
  }

  Expression mode_of(SwitchRule rule, const Expression& argument) {
    switches_->push_back({rule, argument, Evaluator(argument)});
    return variable(variable_count_ + switches_->size() - 1);
  }

  // A condition that is not already a comparison is true wherever it is not zero.
  Expression held_condition(const Expression& a) { return varies(a) ? mode_of(SwitchRule::Sign, a) : a; }

  Expression on_branch(Operation operation, const std::vector<Expression>& arguments) {
    using enum Operation;
    const Expression& a = arguments.front();
    const Expression& b = arguments.back();
    if (std::ranges::none_of(arguments, [this](const Expression& each) { return varies(each); })) {
      return combine(operation, arguments);
    }
    switch (operation) {
      case Less: return mode_of(SwitchRule::AboveZero, b - a);
      case LessOrEqual: return mode_of(SwitchRule::AtLeastZero, b - a);
      case Greater: return mode_of(SwitchRule::AboveZero, a - b);
      case GreaterOrEqual: return mode_of(SwitchRule::AtLeastZero, a - b);
      case Equal:
      case NotEqual: return combine(operation, {mode_of(SwitchRule::Sign, a - b), number(0)});
      case And:
      case Or: return combine(operation, {held_condition(a), held_condition(b)});
      case Choose: return combine(Choose, {held_condition(a), arguments[1], b});
      case Abs: return picked(mode_of(SwitchRule::AtLeastZero, a), number(1), number(-1)) * a;
      case Sgn: return mode_of(SwitchRule::Sign, a);
      case Step: return mode_of(SwitchRule::AtLeastZero, a);
      case Floor: return mode_of(SwitchRule::Floor, a);
      case Ceil: return -mode_of(SwitchRule::Floor, -a);
      case Mod: return a - b * mode_of(SwitchRule::Floor, a / b);
      case Min: return picked(mode_of(SwitchRule::AtLeastZero, b - a), a, b);
      case Max: return picked(mode_of(SwitchRule::AtLeastZero, a - b), a, b);
      default: return combine(operation, arguments);
    }
  }

  static Expression picked(const Expression& mode, const Expression& a, const Expression& b) {
    return combine(Operation::Choose, {mode, a, b});
  }

  std::size_t variable_count_;
  std::vector<Switch>* switches_;
  std::unordered_map<const Node*, Expression> done_;
};

}  // namespace

struct SwitchedFormula::Parts {
  Parts(Expression plain_tree, Expression frozen_tree, std::size_t variables, std::shared_ptr<std::vector<Switch>> all)
      : plain(std::move(plain_tree)),
        frozen(std::move(frozen_tree)),
        variable_count(variables),
        switches(std::move(all)),
        frozen_value(frozen),
        slots(variable_count + switches->size()) {
    if (!switches->empty()) plain_value.emplace(plain);
    if (fb::has_detail(frozen)) detailed.push_back(frozen);
    for (const Switch& each : *switches) {
      if (fb::has_detail(each.tree)) detailed.push_back(each.tree);
    }
  }

  std::span<const double> filled(Variables variables, Modes modes) {
    std::copy_n(variables.begin(), std::min(variables.size(), variable_count), slots.begin());
    std::ranges::copy(modes.first(switches->size()), std::span(slots).subspan(variable_count).begin());
    return slots;
  }

  Expression plain;
  Expression frozen;
  std::size_t variable_count;
  std::shared_ptr<std::vector<Switch>> switches;  // shared with derivatives
  Evaluator frozen_value;
  std::optional<Evaluator> plain_value;  // only if there are switches
  std::vector<double> slots;
  std::vector<Expression> detailed;
  std::vector<Samples> sampled_slots;
};

SwitchedFormula::SwitchedFormula(const Expression& bound, std::size_t variable_count) {
  auto switches = std::make_shared<std::vector<Switch>>();
  Expression frozen = Freezer(variable_count, *switches).frozen(bound);
  parts_ = std::make_unique<Parts>(bound, std::move(frozen), variable_count, std::move(switches));
}

SwitchedFormula::SwitchedFormula(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
SwitchedFormula::SwitchedFormula(SwitchedFormula&& other) noexcept = default;
SwitchedFormula& SwitchedFormula::operator=(SwitchedFormula&& other) noexcept = default;
SwitchedFormula::~SwitchedFormula() = default;

std::size_t SwitchedFormula::switch_count() const { return parts_->switches->size(); }

void SwitchedFormula::choose_modes(Variables variables, std::span<double> modes) const {
  const std::span<const double> slots = parts_->filled(variables, modes);
  for (std::size_t index = 0; index < switch_count(); ++index) {
    modes[index] = parts_->slots[parts_->variable_count + index] = (*parts_->switches)[index].mode(slots);
  }
}

double SwitchedFormula::margin(std::size_t index, Variables variables, Modes modes) const {
  return (*parts_->switches)[index].margin(parts_->filled(variables, modes), modes[index]);
}

double SwitchedFormula::value(Variables variables, Modes modes) const {
  const std::optional<Evaluator>& plain = parts_->plain_value;
  if (!plain) return parts_->frozen_value(variables);
  const double on_branches = parts_->frozen_value(parts_->filled(variables, modes));
  return std::isnan(on_branches) ? (*plain)(variables) : on_branches;
}

bool SwitchedFormula::has_detail() const { return !parts_->detailed.empty(); }

Undersampling SwitchedFormula::undersampling(std::span<const Samples> variables, Modes modes) const {
  Undersampling worst;
  if (!has_detail()) return worst;
  std::vector<Samples>& slots = parts_->sampled_slots;
  slots.assign(variables.begin(), variables.end());
  for (const double mode : modes) slots.emplace_back().fill(mode);
  for (const Expression& tree : parts_->detailed) worst |= undersampling_of(tree, slots);
  return worst;
}

SwitchedFormula SwitchedFormula::derivative(std::size_t slot) const {
  return SwitchedFormula(std::make_unique<Parts>(fb::derivative(parts_->plain, slot),
                                                 fb::derivative(parts_->frozen, slot), parts_->variable_count,
                                                 parts_->switches));
}

bool SwitchedFormula::is_constant() const { return parts_->frozen->operation == Operation::Number; }

}  // namespace fb
