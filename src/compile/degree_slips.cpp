#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <unordered_map>

#include "compile/slips.h"
#include "formula/text.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

/// Where an angle stands, which decides how large and how round a number must be to pass for degrees.
enum class AngleUse {
  Alone,     ///< cos(30)
  Heading,   ///< A.heading = 5, which is never beyond π
  Phase,     ///< sin(3t + 30), which could be sin(3(t + 10))
  Shift,     ///< sin(t - 90), where most numbers are times or places
  Unwrapped  ///< A.angle = 90, or the end of u in cos(u), sin(u): either may go round many times
};

bool is_multiple(double value, double of) { return std::abs(std::remainder(value, of)) < tolerance::typed_digits; }

bool looks_like_degrees(double value, AngleUse use) {
  constexpr double beyond_a_turn = 7;
  constexpr double beyond_a_half_turn = 4;
  constexpr double two_turns = 720;
  const double size = std::abs(value);
  if (size < (use == AngleUse::Heading ? beyond_a_half_turn : beyond_a_turn) || size > two_turns) return false;
  if (use == AngleUse::Shift) return is_multiple(size, 45);
  if (use == AngleUse::Phase || use == AngleUse::Unwrapped) return is_multiple(size, 15);
  // Many decimals are the work of a search, or of the parser, which has made 12.566… of 720°.
  const bool is_near_a_quarter_turn =
      std::abs(std::remainder(size, std::numbers::pi / 2)) < tolerance::typed_quarter_turns;
  return is_multiple(size, 0.5) || (is_multiple(size, 1e-4) && !is_near_a_quarter_turn);
}

bool is_trigonometric(const Expression& tree) {
  return tree->operation == Operation::Sin || tree->operation == Operation::Cos || tree->operation == Operation::Tan;
}

bool is_sum(const Expression& tree) {
  return tree->operation == Operation::Add || tree->operation == Operation::Subtract;
}

bool is_comparison(const Expression& tree) {
  return tree->operation >= Operation::Less && tree->operation <= Operation::NotEqual;
}

bool is_measured_angle(const Expression& tree) {
  using enum Operation;
  const Operation operation = tree->operation;
  if (operation == Abs || operation == Negate) return is_measured_angle(tree->arguments.front());
  if (is_sum(tree)) return std::ranges::all_of(tree->arguments, is_measured_angle);
  return tree->name.ends_with(".heading") || operation == Asin || operation == Acos || operation == Atan ||
         operation == Atan2;
}

// What is added to atan(x) may be the height of a track.
bool needs_an_angle_beside(const Expression& tree, const Expression& side) {
  if (is_comparison(tree)) return is_measured_angle(side);
  return is_sum(tree) && (side->name.ends_with(".heading") || side->operation == Operation::Atan2);
}

// Then the curve repeats after 2π.
bool has_u_only_as_an_angle(const Expression& tree) {
  if (is_trigonometric(tree) && tree->arguments.front()->name == "u") return true;
  return tree->name != "u" && std::ranges::all_of(tree->arguments, has_u_only_as_an_angle);
}

bool may_hold_an_angle(const std::string& text) {
  return std::ranges::any_of(std::array{"sin", "cos", "tan", "heading", ".angle"},
                             [&](const char* word) { return text.find(word) != std::string::npos; });
}

/// Follows each angle back to the numbers that were typed for it.
class DegreeSearch {
 public:
  explicit DegreeSearch(const System& system) : system_(&system) {
    for (const Parameter& parameter : system.world.parameters) parameters_[parameter.name] = &parameter;
  }

  void check(const WorldFormula& formula) {
    const bool is_angle =
        formula.parameter != nullptr ? formula.parameter->unit == "rad" : formula.field->unit == dimension::angle;
    const bool is_range = formula.part.section == Section::Tracks && formula.field->key == track_key::range.name;
    if (!is_angle && !is_range && (formula.text == nullptr || !may_hold_an_angle(*formula.text))) return;
    enter(formula);
    const Expression tree = formula.parsed();
    find_angles(tree);
    if (is_angle) follow(tree, AngleUse::Alone);
    if (is_range && is_loop(system_->world.part(formula.part))) follow(tree, AngleUse::Unwrapped);
  }

  void check(const std::string& place, const std::string& text) {
    place_ = place;
    find_angles(parse_condition(text));
  }

  /// Chains of parameters can be long, so they are followed from a list.
  std::vector<std::string> finish() {
    while (!waiting_.empty()) {
      const auto [parameter, use] = waiting_.back();
      waiting_.pop_back();
      enter({&parameter->value, std::get_if<std::string>(&parameter->value), parameter});
      follow(formula_.parsed(), use);
    }
    return warnings_;
  }

 private:
  static bool is_loop(const Part& track) {
    return track.has(track_key::x) && has_u_only_as_an_angle(parse_formula(track.get(track_key::x))) &&
           has_u_only_as_an_angle(parse_formula(track.get(track_key::y)));
  }

  void enter(const WorldFormula& formula) {
    formula_ = formula;
    place_ = formula.place(system_->world);
  }

  [[nodiscard]] bool is_variable(const std::string& name) const {
    return name == "t" || name.find('.') != std::string::npos || formula_.has_local(system_->world, name);
  }

  void find_angles(const Expression& tree) {
    if (is_trigonometric(tree)) follow(tree->arguments.front(), AngleUse::Alone);
    for (std::size_t side = 0; side < 2 && tree->arguments.size() == 2; ++side) {
      if (needs_an_angle_beside(tree, tree->arguments[side])) follow(tree->arguments[1 - side], AngleUse::Heading);
      if (is_comparison(tree) && tree->arguments[side]->name.ends_with(".angle"))
        follow(tree->arguments[1 - side], AngleUse::Unwrapped);
    }
    for (const Expression& argument : tree->arguments) find_angles(argument);
  }

  [[nodiscard]] AngleUse use_beside(const Expression& other, AngleUse use) const {
    if (is_measured_angle(other) || use == AngleUse::Shift) return use;
    if (other->name != "u" && is_variable(other->name)) return AngleUse::Shift;
    const auto varies = [&](const Expression& name) { return is_variable(name->name); };
    return std::ranges::any_of(names_in(other), varies) ? AngleUse::Phase : use;
  }

  // θ/2 and 2θ are angles if θ is. The 180 of θ/180 converts it, and in ω T neither is an angle.
  void follow_product(const Expression& tree, AngleUse use) {
    const auto is_small_count = [](const Expression& factor) {
      return factor->operation == Operation::Number && factor->number >= 0.5 && factor->number <= 4 &&
             is_multiple(factor->number, 0.5);
    };
    if (is_small_count(tree->arguments.back())) {
      follow(tree->arguments.front(), use);
    } else if (tree->operation == Operation::Multiply && is_small_count(tree->arguments.front())) {
      follow(tree->arguments.back(), use);
    }
  }

  void follow(const Expression& tree, AngleUse use) {
    const std::vector<Expression>& arguments = tree->arguments;
    switch (tree->operation) {
      case Operation::Number: return judge(tree->number, use);
      case Operation::Name: return follow_name(tree->name, use);
      case Operation::Negate:
      case Operation::Abs: return follow(arguments.front(), use);
      case Operation::Add:
      case Operation::Subtract:
        follow(arguments.front(), use_beside(arguments.back(), use));
        return follow(arguments.back(), use_beside(arguments.front(), use));
      case Operation::Multiply:
      case Operation::Divide: return follow_product(tree, use);
      case Operation::Choose: follow(arguments[1], use); return follow(arguments[2], use);
      default: return;
    }
  }

  // A parameter with another unit is no angle, or is in degrees and has the warning about its unit.
  void follow_name(const std::string& name, AngleUse use) {
    const auto found = parameters_.find(name);
    if (found == parameters_.end() || is_variable(name)) return;
    if (!found->second->unit.empty() && found->second->unit != "rad") return;
    // A parameter that is added to ω t is its phase, whatever its value.
    if (use == AngleUse::Phase) use = AngleUse::Alone;
    if (followed_.emplace(name, use).second) waiting_.emplace_back(found->second, use);
  }

  void judge(double value, AngleUse use) {
    if (!looks_like_degrees(value, use)) return;
    const std::string typed = rounded_text(value, 10);
    const bool is_whole_value = formula_.parameter != nullptr && formula_.parsed()->operation == Operation::Number;
    std::string warning = (is_whole_value ? formula_.parameter->name + " = " : "In " + place_ + ": ") + typed +
                          " is in radians. For degrees, write " + typed + "° or " + typed + " deg.";
    if (said_.insert(warning).second) warnings_.push_back(std::move(warning));
  }

  const System* system_;
  std::unordered_map<std::string, const Parameter*> parameters_;
  WorldFormula formula_;
  std::string place_;
  std::set<std::pair<std::string, AngleUse>> followed_;
  std::vector<std::pair<const Parameter*, AngleUse>> waiting_;
  std::set<std::string> said_;
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> degree_slips(const System& system, std::span<const WorldFormula> formulas) {
  DegreeSearch search(system);
  for (const WorldFormula& formula : formulas) search.check(formula);
  return search.finish();
}

std::vector<std::string> degree_slips(const System& system, const std::string& place, const std::string& formula) {
  DegreeSearch search(system);
  search.check(place, formula);
  return search.finish();
}

}  // namespace fb
