#include "workloads.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>
#include <random>
#include <valarray>

namespace bench {
namespace {

using std::numbers::pi;

// Per unit mass.
long double kinetic(const Frame& frame) {
  long double sum = 0;
  for (const Body& body : frame) sum += (body.vx * body.vx + body.vy * body.vy) / 2;
  return sum;
}

long double falling_energy(const Frame& frame) {
  long double sum = kinetic(frame);
  for (const Body& body : frame) sum += gravity * body.y;
  return sum;
}

double distance(const Body& a, const Body& b) { return std::hypot(a.x - b.x, a.y - b.y); }

template <class Energy>
double worst_change(const Frame& start, const Frames& frames, const Energy& energy) {
  double worst = frames.empty() ? std::numeric_limits<double>::infinity() : 0;
  for (const Frame& frame : frames) {
    const auto change = static_cast<double>(std::abs(energy(frame) - energy(start)));
    worst = std::isnan(change) ? std::numeric_limits<double>::infinity() : std::max(worst, change);
  }
  return worst;
}

}  // namespace

Chain::Chain(int link_count) : links(link_count), angle(pi / 2) {
  if (links == 2) return;
  rod = 1.0 / links;
  angle = pi / 6;
  seconds = 1;
}

Body Chain::start(int link) const { return {(link + 1) * rod * std::sin(angle), -(link + 1) * rod * std::cos(angle)}; }

double Chain::energy_error(const Frames& frames) const {
  Frame first;
  for (int link = 0; link < links; ++link) first.push_back(start(link));
  return worst_change(first, frames, falling_energy) /
         (gravity * rod * links * (links + 1) / 2 * (1 - std::cos(angle)));
}

Body Beams::span() { return {length * std::sin(pi / 6), -length * std::cos(pi / 6)}; }

double Beams::energy_error(const Frames& frames) {
  const auto energy = [](const Frame& frame) {
    long double sum = falling_energy(frame);
    Body pin;
    for (const Body& centre : frame) {
      const Body relative{0, 0, centre.vx - pin.vx, centre.vy - pin.vy};
      sum += kinetic({relative}) * inertia / (length * length / 4);
      pin = {0, 0, centre.vx + relative.vx, centre.vy + relative.vy};
    }
    return sum;
  };
  Frame first;
  for (int beam = 0; beam < count; ++beam) first.push_back({(beam + 0.5) * span().x, (beam + 0.5) * span().y});
  return worst_change(first, frames, energy) / (gravity * length * count * count / 2 * (1 - std::cos(pi / 6)));
}

Lattice::Lattice(std::size_t across, double of_springs, double of_dampers)
    : side(across), stiffness(of_springs), damping(of_dampers) {
  for (int row = 0; row < static_cast<int>(side); ++row) {
    for (int column = 0; column < static_cast<int>(side); ++column) {
      const std::size_t body = start.size();
      start.push_back({column * spacing, -row * spacing, is_pinned(body) ? 0.0 : 1.0});
      if (column > 0) springs.emplace_back(body - 1, body);
      if (row > 0) springs.emplace_back(body - side, body);
    }
  }
}

void Lattice::find_rates(const double* state, double* rates) const {
  for (std::size_t i = 0; i < 4 * start.size(); i += 4) {
    std::copy_n(state + i + 2, 2, rates + i);
    rates[i + 2] = 0;
    rates[i + 3] = -gravity;
  }
  for (const auto& [a, b] : springs) {
    const auto apart = [state, i = 4 * a, j = 4 * b](std::size_t k) { return state[j + k] - state[i + k]; };
    const double length = std::sqrt(apart(0) * apart(0) + apart(1) * apart(1));
    const double stretching = (apart(0) * apart(2) + apart(1) * apart(3)) / length;
    const double pull = (stiffness * (length - spacing) + damping * stretching) / (mass * length);
    for (const std::size_t k : {0U, 1U}) {
      rates[4 * a + 2 + k] += pull * apart(k);
      rates[4 * b + 2 + k] -= pull * apart(k);
    }
  }
  std::fill_n(rates, 4 * side, 0);
}

double Lattice::position_error(const Frame& end) {
  static const std::valarray<double> reference = [] {
    const Lattice lattice = stiff();
    std::valarray<double> state(4 * lattice.start.size());
    std::memcpy(&state[0], lattice.start.data(), state.size() * sizeof(double));
    const auto rates = [&](const std::valarray<double>& at) {
      std::valarray<double> found(at.size());
      lattice.find_rates(&at[0], &found[0]);
      return found;
    };
    constexpr int steps = 200'000;
    for (int step = 0; step < steps; ++step) {
      const std::valarray<double> first = rates(state);
      const std::valarray<double> second = rates(state + first / (2.0 * steps));
      const std::valarray<double> third = rates(state + second / (2.0 * steps));
      state += (first + 2.0 * (second + third) + rates(state + third / (1.0 * steps))) / (6.0 * steps);
    }
    return state;
  }();
  double worst = 0;
  for (std::size_t i = 0; i < end.size(); ++i)
    worst = std::max(worst, distance(end[i], {reference[4 * i], reference[4 * i + 1]}));
  return worst;
}

double Lattice::energy_error(const Frames& frames) const {
  const auto energy = [&](const Frame& frame) {
    long double sum = mass * falling_energy(frame);
    for (const auto& [a, b] : springs) sum += stiffness * std::pow(distance(frame[a], frame[b]) - spacing, 2) / 2;
    return sum;
  };
  return worst_change(start, frames, energy) / static_cast<double>(mass * kinetic(start));
}

Gas::Gas(int discs) : side(radius * std::sqrt(10 * pi * discs)) {
  std::mt19937 random(1);
  std::normal_distribution<double> velocity(0, 5);
  const auto across = static_cast<int>(std::ceil(std::sqrt(discs)));
  for (int disc = 0; disc < discs; ++disc) {
    const int row = disc / across;
    start.push_back(
        {(disc % across + 0.5) * side / across, (row + 0.5) * side / across, velocity(random), velocity(random)});
  }
}

double Gas::energy_error(const Frames& frames) const {
  const auto energy = [&](const Frame& frame) {
    return kinetic(frame) + stiffness * std::pow(distance(frame[0], frame[1]) - distance(start[0], start[1]), 2) / 2;
  };
  return worst_change(start, frames, energy) / static_cast<double>(kinetic(start));
}

Cluster::Cluster() {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(-1, 1);
  while (start.size() < 1000) start.push_back({place(random), place(random)});
}

double Cluster::force_error(const Frame& frame, double time) const {
  long double worst = 0;
  for (std::size_t i = 0; i < start.size(); ++i) {
    long double ax = 0;
    long double ay = 0;
    for (std::size_t j = 0; j < start.size(); ++j) {
      const long double dx = static_cast<long double>(start[j].x) - start[i].x;
      const long double dy = static_cast<long double>(start[j].y) - start[i].y;
      const long double squared = dx * dx + dy * dy;
      const long double pull = j == i ? 0 : mass / (squared * std::sqrt(squared));
      ax += pull * dx;
      ay += pull * dy;
    }
    worst = std::max(worst, std::hypot(frame[i].vx / time - ax, frame[i].vy / time - ay) / std::hypot(ax, ay));
  }
  return static_cast<double>(worst);
}

Orbit::Orbit() : seconds(2000 * pi) {
  const double speed = std::sqrt(0.1 / 1.9);
  start = {{1.9 * planet, 0, 0, speed * planet}, {-1.9 * star, 0, 0, -speed * star}};
}

double Orbit::energy_error(const Frame& end) const {
  const auto energy = [](const Frame& frame) {
    return star * kinetic({frame[0]}) + planet * kinetic({frame[1]}) - star * planet / distance(frame[0], frame[1]);
  };
  return worst_change(start, {end}, energy) / (star * planet / 2);
}

}  // namespace bench
