#pragma once

#include <cstddef>

namespace fb {

template <class Real>
struct Lanes {
  struct Type {
    Real first;
    Real second;

    Real& operator[](std::size_t lane) { return lane == 0 ? first : second; }
    Real operator[](std::size_t lane) const { return lane == 0 ? first : second; }
    friend Type operator+(Type a, Type b) { return {a.first + b.first, a.second + b.second}; }
    friend Type operator-(Type a, Type b) { return {a.first - b.first, a.second - b.second}; }
    friend Type operator*(Type a, Type b) { return {a.first * b.first, a.second * b.second}; }
    friend Type operator*(Type a, Real b) { return {a.first * b, a.second * b}; }
    Type& operator+=(Type b) { return *this = *this + b; }
    Type& operator-=(Type b) { return *this = *this - b; }
  };
};

#ifdef __GNUC__
template <>
struct Lanes<double> {
  using Type = double __attribute__((vector_size(16)));
};
#endif

/// Two numbers that are worked on side by side, in one register where the compiler can. The digits are the same.
template <class Real>
using PairOf = typename Lanes<Real>::Type;
using Pair = PairOf<double>;

template <class Real>
PairOf<Real> widened(Pair pair) {
  return PairOf<Real>{pair[0], pair[1]};
}

inline bool are_equal(Pair a, Pair b) { return a[0] == b[0] && a[1] == b[1]; }

#ifdef __GNUC__
inline Pair larger(Pair a, Pair b) { return a < b ? b : a; }
#else
inline Pair larger(Pair a, Pair b) { return {a[0] < b[0] ? b[0] : a[0], a[1] < b[1] ? b[1] : a[1]}; }
#endif
inline Pair magnitudes(Pair pair) { return larger(pair, Pair{} - pair); }

}  // namespace fb
