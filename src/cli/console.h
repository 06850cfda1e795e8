#pragma once

namespace fb {

/// While it lives, what is printed is the same bytes on every system, and a console shows them as UTF-8.
class Utf8Console {
 public:
  Utf8Console();
  ~Utf8Console();  // NOLINT(performance-trivially-destructible): on Windows it is not.
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;

 private:
  [[maybe_unused]] unsigned earlier_code_page_ = 0;
};

}  // namespace fb
