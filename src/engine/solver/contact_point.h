#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/core/row.h"
#include "engine/core/system.h"
#include "numerics/tolerances.h"

// All that the solver knows about a contact or a constraint: its rows, its law and its mode.
namespace fb {

/// A normal row and a tangent row at one instant:
///   parting = Σ normal·v     slip = Σ tangent·v     slip′ = Σ tangent·a + tangent_bias
/// A normal force N and a friction force f push each node with N·normal + f·tangent. The first term is the body's.
struct ContactRows : Row {
  double parting = 0;
  double slip = 0;
  double tangent_bias = 0;
  double magnitude = 0;          ///< of the coordinates, other than the nodes', that the gap is worked out from
  std::array<double, 2> room{};  ///< how far the body is from running off the start and off the end
  std::array<double, 2> room_rate{};

  [[nodiscard]] double least_room() const { return std::min(room[0], room[1]); }
};

struct ContactLaw : Material {
  bool two_sided = false;
  bool sticks = false;
  bool friction_varies = false;
  bool restitution_varies = false;
  const VaryingMaterial* varying = nullptr;

  [[nodiscard]] bool is_soft() const { return stiffness > 0; }
  [[nodiscard]] bool is_rough() const { return friction.at_rest > 0 || friction_varies; }
  [[nodiscard]] bool is_elastic() const { return restitution > 1 - tolerance::nearly_elastic; }
  /// Sets the coefficients that vary to their values at a point.
  void take_values_at(Vec2 point) {
    const auto value = [place = std::array{point.x, point.y}](const std::optional<Evaluator>& formula,
                                                              double otherwise) {
      return formula ? std::max((*formula)(place), 0.0) : otherwise;
    };
    if (restitution_varies) restitution = value(varying->restitution, 0);
    if (!friction_varies) return;
    friction.kinetic = value(varying->kinetic, varying->constant.kinetic);
    friction.at_rest = std::max(value(varying->at_rest, varying->constant.at_rest), friction.kinetic);
  }
};

enum class FrictionMode {
  Smooth,   ///< no friction
  Stuck,    ///< friction is whatever keeps it from slipping
  AtLimit,  ///< friction is at its limit, and there is no slip yet
  Sliding,  ///< friction is μk·N
};

struct ContactMode {
  bool closed = false;
  FrictionMode friction = FrictionMode::Smooth;
  double slip_sign = 1;   ///< along the tangent, when AtLimit or Sliding
  double press_sign = 1;  ///< of the normal force, which on a wire may be either

  [[nodiscard]] bool is_saturated() const {
    return friction == FrictionMode::AtLimit || friction == FrictionMode::Sliding;
  }
  [[nodiscard]] bool is_at_rest() const { return friction == FrictionMode::Stuck || friction == FrictionMode::AtLimit; }
  friend bool operator==(const ContactMode&, const ContactMode&) = default;
};

struct ContactForce {
  double normal = 0;
  double friction = 0;
};

/// A contact while it is being solved.
struct ContactPoint {
  ContactLaw law;
  ContactMode mode;
  std::size_t index = 0;  ///< in the caller's list
  ContactRows rows;
  double time = 0;             ///< at which the rows were measured
  bool broken = false;         ///< static friction has given way, so the limit is kinetic
  bool is_in_a_wedge = false;  ///< a search for modes found that its force would grow without limit
  ContactForce force;
  std::optional<std::size_t> normal_row;
  std::optional<std::size_t> stick_row;

  [[nodiscard]] double friction_coefficient() const {
    return broken || mode.friction == FrictionMode::Sliding ? law.friction.kinetic : law.friction.at_rest;
  }
  /// Saturated friction is −μ |N| along the slip, so it is this multiple of N.
  [[nodiscard]] double friction_per_normal() const {
    return mode.is_saturated() ? -friction_coefficient() * mode.slip_sign * mode.press_sign : 0;
  }
  /// gap″ and slip′ for accelerations u; likewise for velocities and displacements, given their biases.
  [[nodiscard]] double normal_motion(std::span<const Vec2> u) const {
    double sum = rows.normal_bias;
    for (const Term& term : rows.terms) sum += dot(term.normal, u[term.node]);
    return sum;
  }
  [[nodiscard]] double tangent_motion(std::span<const Vec2> u) const {
    double sum = rows.tangent_bias;
    for (const Term& term : rows.terms) sum += dot(term.tangent, u[term.node]);
    return sum;
  }
  /// Adds M⁻¹ Jᵀ λ to u.
  void push(const System& system, ContactForce by, std::span<Vec2> u) const {
    for (const Term& term : rows.terms)
      u[term.node] += system.inverse_mass_at(term.node, time) * (by.normal * term.normal + by.friction * term.tangent);
  }
  /// J M⁻¹ Jᵀ of its normal row.
  [[nodiscard]] double mobility(const System& system) const {
    double sum = 0;
    for (const Term& term : rows.terms) sum += system.inverse_mass_at(term.node, time) * dot(term.normal, term.normal);
    return sum;
  }
};

}  // namespace fb
