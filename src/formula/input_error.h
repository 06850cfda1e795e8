#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>

namespace fb {

/// The characters of a formula that an error is about, in bytes of its UTF-8 text.
struct Spot {
  std::size_t offset = 0;
  std::size_t length = 0;
};

/// Something the user wrote cannot be used. what() gives the place and the cause and, for a formula, marks the spot.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& cause);
  InputError(const std::string& cause, std::string formula, Spot spot);

  /// The same error seen from further out: within("body A") of "mass: …" reads "body A, mass: …".
  [[nodiscard]] InputError within(const std::string& outer_place) const;

  [[nodiscard]] const std::string& place() const { return place_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }
  [[nodiscard]] const std::string& formula() const { return formula_; }
  [[nodiscard]] std::optional<Spot> spot() const { return spot_; }

 private:
  InputError(std::string place, std::string cause, std::string formula, std::optional<Spot> spot);

  std::string place_;
  std::string cause_;
  std::string formula_;
  std::optional<Spot> spot_;
};

/// Calls `action`, adding `place` to any InputError that it throws.
template <class Action>
decltype(auto) at_place(const std::string& place, Action&& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw error.within(place);
  }
}

}  // namespace fb
