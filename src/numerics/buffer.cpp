#include "numerics/buffer.h"

#include <bit>
#include <new>
#include <utility>

namespace fb {
namespace {

constexpr std::size_t least_bytes = 64;

thread_local Recycler* at_work = nullptr;

std::size_t size_class(std::size_t bytes) {
  return bytes <= least_bytes ? 0 : static_cast<std::size_t>(std::bit_width((bytes - 1) / least_bytes));
}

}  // namespace

Recycler::Shift::Shift(Recycler& recycler) : earlier_(std::exchange(at_work, &recycler)) {}
Recycler::Shift::~Shift() { at_work = earlier_; }

Recycler::~Recycler() {
  for (Spare* spare : spares_) {
    while (spare != nullptr) ::operator delete(std::exchange(spare, spare->next));
  }
}

void* Recycler::take(std::size_t bytes) {
  const std::size_t index = size_class(bytes);
  if (index >= std::tuple_size_v<decltype(spares_)>) return ::operator new(bytes);
  if (at_work == nullptr || at_work->spares_[index] == nullptr) return ::operator new(least_bytes << index);
  Spare*& first = at_work->spares_[index];
  return std::exchange(first, first->next);
}

void Recycler::give_back(void* memory, std::size_t bytes) noexcept {
  const std::size_t index = size_class(bytes);
  if (at_work == nullptr || index >= at_work->spares_.size()) return ::operator delete(memory);
  at_work->spares_[index] = new (memory) Spare{at_work->spares_[index]};
}

}  // namespace fb
