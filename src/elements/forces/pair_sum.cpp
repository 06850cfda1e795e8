#include "elements/forces/pair_sum.h"

#include <array>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "elements/forces/pair_sum.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, column_padding>;
using Pack = hn::Vec<Doubles>;

// With y = 1/r to the precision of a float and e = 1 − r² y²,  1/r³ = y³ (1 + 3e/2 + 15e²/8), to within e³ < 1e-18.
HWY_INLINE Pack inverse_cube(Pack squared) {
  const Doubles d;
  const hn::Rebind<float, Doubles> f;
  const Pack y = hn::PromoteTo(d, hn::Div(hn::Set(f, 1), hn::Sqrt(hn::DemoteTo(f, squared))));
  const Pack y_squared = hn::Mul(y, y);
  const Pack e = hn::NegMulAdd(squared, y_squared, hn::Set(d, 1));
  const Pack y_cubed = hn::Mul(y_squared, y);
  return hn::MulAdd(hn::Mul(y_cubed, e), hn::MulAdd(e, hn::Set(d, 1.875), hn::Set(d, 1.5)), y_cubed);
}

// Finding a stretch of inverse cubes before using any keeps the chains of dependent instructions short.
void add_rows(const MassColumns& masses, std::size_t first_row, std::size_t end_row, double* field_x, double* field_y) {
  const Doubles d;
  const std::size_t lanes = hn::Lanes(d);
  const auto [x, y, mass, count] = masses;
  constexpr std::size_t stretch = 256;
  HWY_ALIGN std::array<double, stretch> cubes{};
  for (std::size_t i = first_row; i < end_row; ++i) {
    const Pack own_x = hn::Set(d, x[i]);
    const Pack own_y = hn::Set(d, y[i]);
    const Pack own_mass = hn::Set(d, mass[i]);
    Pack sum_x = hn::Zero(d);
    Pack sum_y = hn::Zero(d);
    for (std::size_t from = (i + 1) / lanes * lanes; from < count; from += stretch) {
      const std::size_t to = HWY_MIN(from + stretch, count);
      for (std::size_t j = from; j < to; j += lanes) {
        const Pack dx = hn::Sub(hn::LoadU(d, x + j), own_x);
        const Pack dy = hn::Sub(hn::LoadU(d, y + j), own_y);
        hn::Store(inverse_cube(hn::MulAdd(dx, dx, hn::Mul(dy, dy))), d, &cubes[j - from]);
      }
      if (from <= i)
        hn::Store(hn::IfThenZeroElse(hn::FirstN(d, i + 1 - from), hn::Load(d, cubes.data())), d, cubes.data());
      // Each stretch is summed from zero, so that a near body's pull does not round away those of all the rest.
      Pack part_x = hn::Zero(d);
      Pack part_y = hn::Zero(d);
      for (std::size_t j = from; j < to; j += lanes) {
        const Pack cube = hn::Load(d, &cubes[j - from]);
        const Pack pull_x = hn::Mul(cube, hn::Sub(hn::LoadU(d, x + j), own_x));
        const Pack pull_y = hn::Mul(cube, hn::Sub(hn::LoadU(d, y + j), own_y));
        const Pack other_mass = hn::LoadU(d, mass + j);
        part_x = hn::MulAdd(other_mass, pull_x, part_x);
        part_y = hn::MulAdd(other_mass, pull_y, part_y);
        hn::StoreU(hn::NegMulAdd(own_mass, pull_x, hn::LoadU(d, field_x + j)), d, field_x + j);
        hn::StoreU(hn::NegMulAdd(own_mass, pull_y, hn::LoadU(d, field_y + j)), d, field_y + j);
      }
      sum_x = hn::Add(sum_x, part_x);
      sum_y = hn::Add(sum_y, part_y);
    }
    field_x[i] += hn::GetLane(hn::SumOfLanes(d, sum_x));
    field_y[i] += hn::GetLane(hn::SumOfLanes(d, sum_y));
  }
}

}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fb {

HWY_EXPORT(add_rows);

void add_pair_fields(const MassColumns& masses, std::size_t first_row, std::size_t end_row, double* field_x,
                     double* field_y) {
  HWY_DYNAMIC_DISPATCH(add_rows)(masses, first_row, end_row, field_x, field_y);
}

}  // namespace fb
#endif
