#include "document/run_thread.h"

#include <chrono>
#include <numeric>
#include <utility>

#include "compile/compile.h"

namespace fb {

RunThread::RunThread(Listener listener) : listener_(std::move(listener)), thread_([this] { serve(); }) {}

RunThread::~RunThread() {
  give([this](Orders& orders) {
    orders.quit = true;
    abandoned_ = true;
  });
  thread_.join();
}

void RunThread::give(const std::function<void(Orders&)>& order) {
  {
    const std::scoped_lock lock(mutex_);
    order(waiting_);
    waiting_.number = ++orders_given_;
  }
  wake_.notify_one();
}

void RunThread::start(const World& world, const std::vector<LiveInput>& inputs, Reach reach) {
  give([&](Orders& orders) {
    orders = {.world = world, .inputs = inputs, .reach = reach};
    abandoned_ = true;
  });
  first_valid_order_ = orders_given_;
  awaited_frame_.reset();
}

void RunThread::amend(const std::vector<LiveInput>& inputs, double since) {
  give([&](Orders& orders) {
    orders.inputs = inputs;
    orders.inputs_since = std::min(orders.inputs_since, since);
    orders.frame.reset();
  });
  first_valid_order_ = orders_given_;
  awaited_frame_.reset();
}

void RunThread::extend(Reach reach) {
  give([&](Orders& orders) {
    const Reach earlier = orders.reach.value_or(Reach{});
    orders.reach = {std::max(earlier.time, reach.time), std::max(earlier.stops_to_pass, reach.stops_to_pass)};
  });
}

void RunThread::request_frame(double time) {
  awaited_frame_ = time;
  give([&](Orders& orders) { orders.frame = time; });
}

void RunThread::cancel_frames() {
  awaited_frame_.reset();
  give([](Orders& orders) { orders.frame.reset(); });
  first_valid_frame_ = orders_given_;
}

void RunThread::deliver(std::size_t order, std::function<void()> delivery) {
  QMetaObject::invokeMethod(
      this,
      [this, order, act = std::move(delivery)] {
        if (order >= first_valid_order_) act();
      },
      Qt::QueuedConnection);
}

void RunThread::serve() {
  std::optional<Recorder> recorder;
  std::size_t taken = 0;
  while (true) {
    Orders orders;
    {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return waiting_.number != taken || (recorder && !recorder->is_complete()); });
      taken = waiting_.number;
      orders = std::exchange(waiting_, {.number = taken});
      abandoned_ = false;
    }
    if (orders.quit) return;
    carry_out(orders, recorder);
    if (!recorder || recorder->is_complete()) deliver(taken, [this, taken] { delivered_ = taken; });
  }
}

void RunThread::carry_out(const Orders& orders, std::optional<Recorder>& recorder) {
  using namespace std::chrono_literals;
  const auto now = [] { return std::chrono::steady_clock::now(); };
  const auto is_abandoned = [this] { return abandoned_.load(); };
  if (orders.world) {
    const std::shared_ptr<const System> system = compile(*orders.world);
    recorder.emplace(*orders.world, system, choose_pace(*orders.world, system, is_abandoned));
    last_published_ = now();
    opening_frame_ = orders.reach.value_or(Reach{}).time;
  }
  if (!recorder) return;
  if (orders.inputs) {
    recorder->amend(*orders.inputs, orders.inputs_since);
    well_supplied_ = {};
    // Whoever steers is waiting, so the first piece of the new course goes out at once.
    if (!orders.world) last_published_ = {};
  }
  if (orders.reach) recorder->extend(*orders.reach);
  if (orders.frame) {
    latest_frame_ = *orders.frame;
    deliver(orders.number, [this, order = orders.number, time = *orders.frame,
                            frame = recorder->frame_at(*orders.frame, is_abandoned)] {
      if (order < first_valid_frame_) return;
      if (awaited_frame_ == time) awaited_frame_.reset();
      listener_.framed(frame);
    });
  }
  if (recorder->is_complete() && !orders.reach && !orders.inputs) return;

  // Short shifts keep frames and new orders from waiting behind a long run.
  const auto shift_end = now() + 6ms;
  while (!recorder->is_complete() && now() < shift_end) recorder->record_piece();
  if (recorder->is_complete() || now() >= last_published_ + publishing_interval()) publish(orders.number, *recorder);
}

// Each recording has every graph drawn anew, which would spoil one frame in eight of a long run.
std::chrono::milliseconds RunThread::publishing_interval() const {
  using namespace std::chrono_literals;
  return well_supplied_.first < latest_frame_ && latest_frame_ < well_supplied_.second ? 1000ms : 120ms;
}

void RunThread::publish(std::size_t order, Recorder& recorder) {
  std::optional<Frame> frame;
  if (opening_frame_ && *opening_frame_ <= recorder.recorded_until()) {
    frame = recorder.frame_at(*opening_frame_, [this] { return abandoned_.load(); });
    opening_frame_.reset();
  }
  last_published_ = std::chrono::steady_clock::now();
  well_supplied_ = {latest_frame_, std::midpoint(latest_frame_, recorder.recorded_until())};
  deliver(order, [this, recording = std::make_shared<const Recording>(recorder.recording()), frame] {
    listener_.recorded(recording, frame);
  });
}

}  // namespace fb
