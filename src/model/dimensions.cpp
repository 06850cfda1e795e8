#include "model/dimensions.h"
#include <algorithm>
#include "model/amount.h"

namespace fb {
namespace {

using enum Operation;

/// What is known of the dimension of a tree.
struct Sense : NameDimension {
  bool is_number = false;  ///< it is arithmetic on plain numbers
  bool has_plain_factor = false;
  bool has_names = false;

  [[nodiscard]] bool is_firm() const { return dimension && !is_number && !(has_plain_factor && has_names); }
};

bool joins_terms(Operation operation) {
  return operation == Add || operation == Subtract || operation == Min || operation == Max || operation == Hypot ||
         operation == Mod || operation == Choose;
}
bool compares(Operation operation) { return operation >= Less && operation <= NotEqual; }
bool takes_a_pure_number(Operation operation) { return operation >= Sin && operation <= Exp && operation != Atan2; }

bool is_unit(const Expression& tree) {
  return tree->operation == Power ? is_unit(tree->arguments.front()) : tree->name.ends_with(']');
}

std::optional<double> exponent_of(const Expression& tree) {
  if (tree->operation == Sqrt) return 0.5;
  if (tree->operation == Cbrt) return 1.0 / 3;
  if (tree->operation != Power || !names_in(tree->arguments.back()).empty()) return std::nullopt;
  return bind_names(tree->arguments.back(), "", {})->number;
}

// A frequency counts turns, and an angular velocity counts radians, of which there are 2π in a turn.
void refuse_converted_turns(const Expression& value, const Sense& found, const Sense& unit) {
  const bool is_one_over_a_period = value->operation == Divide && value->arguments.front()->operation == Number &&
                                    value->arguments.front()->number == 1 &&
                                    value->arguments.back()->name.starts_with("period(");
  const bool counts_turns = is_one_over_a_period || (found.has_hertz && !found.has_plain_factor);
  if (counts_turns && unit.dimension == dimension::angular_speed && found.dimension == dimension::frequency)
    throw InputError("This is a frequency, but that unit is of an angular velocity. Multiply it by 2 pi.");
  if (unit.has_hertz && found.dimension == dimension::angular_speed && !found.has_plain_factor)
    throw InputError("This is an angular velocity, but that unit is of a frequency. Divide it by 2 pi.");
}

class Senses {
 public:
  /// With `units`, it throws InputError for what does not fit together.
  Senses(const NameDimensions& names, std::optional<UnitSystem> units) : names_(names), units_(units) {}

  [[nodiscard]] Sense of(const Expression& tree) const {
    if (tree->operation == Number) return {{dimension::none}, true};
    if (tree->operation == Name) return of_name(tree->name);
    const std::vector<Expression>& arguments = tree->arguments;
    if (tree->operation == Choose) std::ignore = of(arguments.front());
    const Sense last = of(arguments.back());
    const Sense first = arguments.size() > 1 ? of(arguments[arguments.size() - 2]) : last;
    if (first.is_number && last.is_number && !(tree->operation >= Asin && tree->operation <= Atan2)) return first;
    if (tree->operation == Negate || tree->operation == Abs) return last;
    if (joins_terms(tree->operation)) return of_terms(first, last);
    if (tree->operation == Multiply || tree->operation == Divide) return of_product(tree, first, last);
    if (tree->operation == Power || tree->operation == Sqrt || tree->operation == Cbrt) return of_power(tree, first);
    if (compares(tree->operation) || tree->operation == Atan2) std::ignore = of_terms(first, last);
    if (takes_a_pure_number(tree->operation)) require(last, dimension::none);
    const bool is_angle = tree->operation >= Asin && tree->operation <= Atan2;
    // What floor gives is a count as often as it is a length.
    return {{is_angle ? dimension::angle : dimension::none},
            false,
            tree->operation == Floor || tree->operation == Ceil,
            true};
  }

  void require(const Sense& found, Dimension wanted) const {
    if (!units_ || !found.is_declared || !found.is_firm() || is_same_kind(*found.dimension, wanted)) return;
    const bool may_be_pounds =
        found.dimension->mass == wanted.mass && is_same_kind(*found.dimension * dimension::acceleration, wanted);
    throw InputError("This is " + dimension_text(*found.dimension, *units_) + ", but " +
                     dimension_text(wanted, *units_) + " is needed." +
                     (may_be_pounds ? " The weight of a mass m is m g, and a pound of force is lbf." : ""));
  }

 private:
  [[nodiscard]] Sense of_name(const std::string& name) const {
    if (const std::optional<WrittenUnit> unit = bracketed_unit(name))
      return {{unit->with_angles(), true, unit->has_hertz}};
    if (name == "pi") return {{dimension::none}, true};
    return {name == "deg" ? NameDimension{dimension::angle} : names_(name), false, false, true};
  }

  [[nodiscard]] Sense of_terms(const Sense& a, const Sense& b) const {
    const bool is_declared = a.is_declared || b.is_declared;
    if (units_ && is_declared && a.is_firm() && b.is_firm() && !is_same_kind(*a.dimension, *b.dimension)) {
      throw InputError("It cannot add or compare " + dimension_text(*a.dimension, *units_) + " and " +
                       dimension_text(*b.dimension, *units_) + ".");
    }
    const auto tells = [](const Sense& term) { return term.dimension.value_or(dimension::none) != dimension::none; };
    Sense sum = tells(a) && (!tells(b) || a.is_firm()) ? a : b;
    if (tells(a) && tells(b) && !is_same_kind(*a.dimension, *b.dimension) && !is_declared) sum.dimension.reset();
    sum.is_number = false;
    sum.has_plain_factor = sum.has_plain_factor || (!tells(sum) && (a.is_number || b.is_number));
    sum.is_declared = is_declared;
    sum.has_names = a.has_names || b.has_names;
    return sum;
  }

  [[nodiscard]] Sense of_product(const Expression& tree, Sense a, const Sense& b) const {
    const Expression& second = tree->arguments.back();
    if (second->name.starts_with("in[")) {
      a.is_declared = true;
      require(a, b.dimension.value_or(dimension::none));
      if (units_) refuse_converted_turns(tree->arguments.front(), a, b);
      return {{dimension::none}, false, false, true};
    }
    Sense product{{std::nullopt, a.is_declared || b.is_declared, a.has_hertz || b.has_hertz}};
    if (a.dimension && b.dimension)
      product.dimension = tree->operation == Multiply ? *a.dimension * *b.dimension : *a.dimension / *b.dimension;
    product.has_plain_factor =
        a.has_plain_factor || b.has_plain_factor || (a.is_number && !is_unit(second)) || b.is_number;
    product.has_names = a.has_names || b.has_names;
    return product;
  }

  static Sense of_power(const Expression& tree, Sense base) {
    const std::optional<double> exponent = exponent_of(tree);
    if (exponent && base.dimension) {
      base.dimension = raised_to(*base.dimension, *exponent);
    } else if (base.dimension != dimension::none) {
      base.dimension.reset();
    }
    base.has_plain_factor = base.has_plain_factor || base.is_number;
    base.has_names = base.has_names || !exponent;
    base.is_number = false;
    return base;
  }

  const NameDimensions& names_;
  std::optional<UnitSystem> units_;
};

// 2π f is an angular velocity, and ω / 2π a frequency. Only the plain amount is in doubt.
void refuse_mixed_turns(const Sense& found, Dimension wanted) {
  if (!found.is_declared || found.has_plain_factor || !found.dimension) return;
  if (wanted == dimension::angular_speed && found.has_hertz && found.dimension == dimension::frequency) {
    throw InputError(
        "This is a frequency (Hz), but an angular velocity (rad/s) is needed, and Hz could mean either. Write rad/s, "
        "rev/s or rpm.");
  }
  if (wanted == dimension::frequency && found.dimension == dimension::angular_speed) {
    throw InputError(
        "This is an angular velocity (rad/s), but a frequency (Hz) is needed. Write Hz, or divide by 2 pi.");
  }
}

std::optional<Demand> demand_beside(const Sense& other) {
  if (!other.dimension || other.is_number) return std::nullopt;
  return Demand{*other.dimension, other.is_firm()};
}

std::optional<Demand> demand_on_factor(const Expression& tree, std::size_t side, Demand wanted, const Sense& other) {
  if (!other.dimension) return std::nullopt;
  wanted.is_sure = wanted.is_sure && other.is_firm();
  if (tree->operation == Multiply) return Demand{wanted.dimension / *other.dimension, wanted.is_sure};
  return Demand{side == 0 ? wanted.dimension * *other.dimension : *other.dimension / wanted.dimension, wanted.is_sure};
}

std::optional<Demand> demand_on_argument(const Expression& tree, std::size_t side, std::optional<Demand> wanted,
                                         const Senses& senses) {
  const Operation operation = tree->operation;
  const std::size_t count = tree->arguments.size();
  const auto other = [&] { return senses.of(tree->arguments[side == count - 1 ? count - 2 : count - 1]); };
  if (operation == Negate || operation == Abs) return wanted;
  if (operation == Choose && side == 0) return std::nullopt;
  if (joins_terms(operation)) return wanted ? wanted : demand_beside(other());
  if (compares(operation) || operation == Atan2) return demand_beside(other());
  if (takes_a_pure_number(operation)) return Demand{dimension::none};
  if (!wanted) return std::nullopt;
  if (operation == Multiply || operation == Divide) return demand_on_factor(tree, side, *wanted, other());
  const std::optional<double> exponent = side == 0 ? exponent_of(tree) : std::nullopt;
  const Wanted base = exponent ? raised_to(wanted->dimension, 1 / *exponent) : std::nullopt;
  return base ? std::optional(Demand{*base, wanted->is_sure}) : std::nullopt;
}

}  // namespace

Wanted dimension_of(const Expression& formula, const NameDimensions& names) {
  return Senses(names, std::nullopt).of(formula).dimension;
}

NameDimension check_dimensions(const Expression& formula, Wanted wanted, const NameDimensions& names,
                               UnitSystem units) {
  const Senses senses(names, units);
  const Sense found = senses.of(formula);
  if (wanted) {
    senses.require(found, *wanted);
    refuse_mixed_turns(found, *wanted);
  }
  if (!found.is_declared || !found.is_firm()) return {};
  return {found.dimension, true, found.has_hertz && !found.has_plain_factor};
}

void find_demands(const Expression& formula, std::optional<Demand> wanted, const NameDimensions& names,
                  const DemandSink& sink) {
  if (formula->operation == Name) {
    if (wanted)
      sink(formula->name,
           {{wanted->dimension.length, wanted->dimension.mass, wanted->dimension.time}, wanted->is_sure});
    return;
  }
  const Senses senses(names, std::nullopt);
  for (std::size_t side = 0; side < formula->arguments.size(); ++side) {
    if (formula->arguments[side]->operation == Number) continue;
    find_demands(formula->arguments[side], demand_on_argument(formula, side, wanted, senses), names, sink);
  }
}

}  // namespace fb
