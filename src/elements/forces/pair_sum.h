#pragma once

#include <cstddef>

namespace fb {

/// Point masses as columns, for vector instructions. `count` is a multiple of `column_padding`.
struct MassColumns {
  const double* x = nullptr;
  const double* y = nullptr;
  const double* mass = nullptr;
  std::size_t count = 0;
};
inline constexpr std::size_t column_padding = 8;

/// For every pair i < j with i in [first_row, end_row), adds mⱼ d / r³ to field i and −mᵢ d / r³ to field j, where
/// d = xⱼ − xᵢ. Each r² must be within the range of a float. It uses the widest instructions that the processor has.
void add_pair_fields(const MassColumns& masses, std::size_t first_row, std::size_t end_row, double* field_x,
                     double* field_y);

}  // namespace fb
