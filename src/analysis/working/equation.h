#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/snapshot.h"

// Equations as a book sets them, apart from how they are drawn.
namespace fb {

enum class Face { Upright, Italic };

struct MathRun {
  std::string text;
  Face face = Face::Upright;
  std::string subscript;
  std::string superscript;
};

/// A term with the sign before it, or anything else that a line is not broken within.
struct MathPiece {
  std::vector<MathRun> runs;
  std::optional<ForceLabel> force;

  MathPiece& operator<<(MathRun run);
  MathPiece& operator<<(const std::string& upright) { return *this << MathRun{upright}; }
  MathPiece& operator<<(const MathPiece& more);
};

using MathLine = std::vector<MathPiece>;

inline MathRun variable_run(std::string letter, std::string subscript = {}) {
  return {std::move(letter), Face::Italic, std::move(subscript)};
}

/// "(2 kg)", to four digits.
MathPiece bracketed_amount(double value, const std::string& unit);

struct SumTerm {
  std::optional<ForceLabel> force;  ///< nothing for what no force accounts for
  double value = 0;
  MathPiece symbols;              ///< of its size
  MathPiece substituted;          ///< the same with numbers for the symbols; empty if that is just its size
  bool carries_its_sign = false;  ///< as a work does, so that its symbol is always added
};

/// Terms that add up to something that is known apart from them, as forces do to m a.
struct TermSum {
  MathPiece sum;  ///< ΣF
  std::vector<SumTerm> terms;
  MathPiece result;              ///< m a
  MathPiece result_substituted;  ///< (2 kg)(3 m/s²)
  double total = 0;
  std::string unit;
  double scale = 0;  ///< of the numbers that went into it, beside which rounding error is left out
};

/// Drops the terms that are only rounding error, and gives whatever is then missing from the total as a last term.
void close_balance(TermSum& balance, const MathPiece& rest);

/// In symbols, with numbers put in, and as numbers that add up to the last digit.
std::vector<MathLine> lines_of(const TermSum& balance);

}  // namespace fb
