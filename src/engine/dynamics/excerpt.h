#pragma once

#include <memory>

#include "engine/dynamics/company.h"

namespace fb {

/// Cuts excerpts from a system: systems of one company alone, which cost no more than it to run. They borrow the laws
/// of the whole, and so belong to its thread.
class Excerpter {
 public:
  explicit Excerpter(const System& whole);
  ~Excerpter();
  Excerpter(const Excerpter&) = delete;
  Excerpter& operator=(const Excerpter&) = delete;

  /// Whether each force and constraint belongs to some free bodies, and nothing else acts from afar or changes the
  /// world.
  static bool can_cut(const System& whole);

  /// It refers to this and to the company.
  [[nodiscard]] std::unique_ptr<const System> cut(const Company& company);

  struct Bench;

 private:
  const System& whole_;
  std::unique_ptr<Bench> bench_;
  bool waits_for_lift_off_;
};

}  // namespace fb
