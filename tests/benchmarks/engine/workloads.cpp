#include "workloads.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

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

Lattice::Lattice() {
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const std::size_t body = start.size();
      start.push_back({column * spacing, -row * spacing, is_pinned(body) ? 0.0 : 1.0});
      if (column > 0) springs.emplace_back(body - 1, body);
      if (row > 0) springs.emplace_back(body - side, body);
    }
  }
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
  return worst_change(start, frames, kinetic) / static_cast<double>(kinetic(start));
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
