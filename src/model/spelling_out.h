#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include "model/amount.h"
#include "model/dimensions.h"

namespace fb {

// A formula as typed can have two meanings: "2 m" is a length, or twice a mass. Spelt out, it has one.

/// The names that a formula may use, each with its likely dimension. Nothing for any other.
using Vocabulary = std::function<std::optional<Wanted>(const std::string& name)>;

enum class AmountMeaning {
  Formula,
  Unit,
  InDoubt,  ///< it is taken as a formula, but the unit fits and nothing shows that the formula does
};

/// The formula wins, unless it is not valid, or its dimension is none of those `wanted` and the unit's is one of them.
AmountMeaning meaning_of(const Amount& amount, std::span<const Dimension> wanted, const Vocabulary& vocabulary);

/// `text` with brackets round each unit: of the whole, of a side of a comparison, or after "in". A name of the world's
/// own that hides a reading gets its "*". Throws InputError.
std::string spelt_out(std::string text, Wanted wanted, const Vocabulary& vocabulary);

/// The amounts in `text` that it takes as products, though they may well be meant as units: the whole, a side of a
/// comparison or the time of a reading, where nothing shows which is meant; and a term of a sum, where the unit fits
/// better. Throws InputError.
std::vector<Amount> doubtful_amounts(const std::string& text, Wanted wanted, const Vocabulary& vocabulary);

/// Whether `text`, or a term of it, is only a number and a unit.
bool has_an_amount(const std::string& text);

}  // namespace fb
