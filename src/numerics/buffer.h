#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace fb {

/// While one is at work on a thread, the memory that a Buffer lets go of there is kept for the next. An event in a pile
/// makes and drops hundreds. Buffers may outlive it, and pass between threads, which those of a memory pool may not.
class Recycler {
 public:
  /// Puts it to work until this goes.
  class Shift {
   public:
    explicit Shift(Recycler& recycler);
    ~Shift();
    Shift(const Shift&) = delete;
    Shift& operator=(const Shift&) = delete;

   private:
    Recycler* earlier_;
  };

  Recycler() = default;
  ~Recycler();
  Recycler(const Recycler&) = delete;
  Recycler& operator=(const Recycler&) = delete;

  static void* take(std::size_t bytes);
  static void give_back(void* memory, std::size_t bytes) noexcept;

 private:
  struct Spare {
    Spare* next;
  };

  std::array<Spare*, 12> spares_{};  ///< by size, each twice the last
};

template <class T>
struct Recycled {
  using value_type = T;

  Recycled() = default;
  template <class Other>
  Recycled(Recycled<Other> /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(Recycler::take(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { Recycler::give_back(memory, count * sizeof(T)); }
  friend bool operator==(Recycled /*a*/, Recycled /*b*/) { return true; }
};

/// A vector for what lasts no longer than a step.
template <class T>
using Buffer = std::vector<T, Recycled<T>>;

}  // namespace fb
