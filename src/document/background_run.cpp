#include "document/background_run.h"

#include <chrono>
#include <numeric>
#include <utility>

#include "compile/compile.h"

namespace fb {

BackgroundRun::BackgroundRun(Jobs& jobs, Listener listener)
    : listener_(std::move(listener)), queue_(jobs.make_queue()) {}

BackgroundRun::~BackgroundRun() {
  const std::scoped_lock lock(mutex_);
  waiting_ = {};
  abandoned_ = true;
}

void BackgroundRun::give(const std::function<void(Orders&)>& order) {
  {
    const std::scoped_lock lock(mutex_);
    order(waiting_);
    waiting_.number = ++orders_given_;
    if (std::exchange(is_served_, true)) return;
  }
  queue_->run(std::bind_front(&BackgroundRun::serve, this));
}

void BackgroundRun::start(const World& world, const std::vector<LiveInput>& inputs, Reach reach) {
  give([&](Orders& orders) {
    orders = {.world = world, .inputs = inputs, .reach = reach};
    abandoned_ = true;
  });
  first_valid_order_ = orders_given_;
  awaited_frame_.reset();
}

void BackgroundRun::amend(const std::vector<LiveInput>& inputs, double since) {
  give([&](Orders& orders) {
    orders.inputs = inputs;
    orders.inputs_since = std::min(orders.inputs_since, since);
    orders.frame.reset();
  });
  first_valid_order_ = orders_given_;
  awaited_frame_.reset();
}

void BackgroundRun::extend(Reach reach) {
  give([&](Orders& orders) {
    const Reach earlier = orders.reach.value_or(Reach{});
    orders.reach = {std::max(earlier.time, reach.time), std::max(earlier.stops_to_pass, reach.stops_to_pass)};
  });
}

void BackgroundRun::request_frame(double time) {
  awaited_frame_ = time;
  give([&](Orders& orders) { orders.frame = time; });
}

void BackgroundRun::cancel_frames() {
  awaited_frame_.reset();
  give([](Orders& orders) { orders.frame.reset(); });
  first_valid_frame_ = orders_given_;
}

void BackgroundRun::deliver(std::size_t order, const JobQueue::Report& report, std::function<void()> delivery) {
  report([this, order, act = std::move(delivery)] {
    if (order >= first_valid_order_) act();
  });
}

JobQueue::Left BackgroundRun::serve(const JobQueue::Report& report) {
  Orders orders;
  {
    const std::scoped_lock lock(mutex_);
    orders = std::exchange(waiting_, {.number = waiting_.number});
    if (orders.world) abandoned_ = false;
  }
  carry_out(orders, report);
  if (recorder_ && !recorder_->is_complete()) return JobQueue::Left::More;
  deliver(orders.number, report, [this, taken = orders.number] { delivered_ = taken; });
  const std::scoped_lock lock(mutex_);
  is_served_ = waiting_.number != orders.number;
  return is_served_ ? JobQueue::Left::More : JobQueue::Left::Nothing;
}

void BackgroundRun::carry_out(const Orders& orders, const JobQueue::Report& report) {
  using namespace std::chrono_literals;
  const auto now = [] { return std::chrono::steady_clock::now(); };
  const auto is_abandoned = [this] { return abandoned_.load(); };
  if (orders.world) {
    // Most runs are whole by then. A longer one shows its first part.
    first_due_ = now() + 20ms;
    const std::shared_ptr<const System> system = compile(*orders.world);
    recorder_ = std::make_unique<Recorder>(*orders.world, system, choose_pace(*orders.world, system, is_abandoned));
    opening_frame_ = orders.reach.value_or(Reach{}).time;
  }
  if (!recorder_) return;
  if (orders.inputs) {
    recorder_->amend(*orders.inputs, orders.inputs_since);
    well_supplied_ = {};
    // Whoever steers is waiting, so the first piece of the new course goes out at once.
    if (!orders.world) first_due_ = now();
  }
  if (orders.reach) recorder_->extend(*orders.reach);
  if (orders.frame) {
    latest_frame_ = *orders.frame;
    deliver(
        orders.number, report,
        [this, order = orders.number, time = *orders.frame, frame = recorder_->frame_at(*orders.frame, is_abandoned)] {
          if (order < first_valid_frame_) return;
          if (awaited_frame_ == time) awaited_frame_.reset();
          listener_.framed(frame);
        });
  }
  if (recorder_->is_complete() && !orders.reach && !orders.inputs) return;

  // Short shifts keep frames and new orders from waiting behind a long run.
  const auto shift_end = now() + 6ms;
  while (!recorder_->is_complete() && now() < shift_end) recorder_->record_piece();
  if (recorder_->is_complete() || now() >= first_due_.value_or(last_published_ + publishing_interval()))
    publish(orders.number, report);
}

// Each recording has every graph drawn anew, which would spoil one frame in eight of a long run.
std::chrono::milliseconds BackgroundRun::publishing_interval() const {
  using namespace std::chrono_literals;
  return well_supplied_.first < latest_frame_ && latest_frame_ < well_supplied_.second ? 1000ms : 120ms;
}

void BackgroundRun::publish(std::size_t order, const JobQueue::Report& report) {
  std::optional<Frame> frame;
  if (opening_frame_ && *opening_frame_ <= recorder_->recorded_until()) {
    frame = recorder_->frame_at(*opening_frame_, [this] { return abandoned_.load(); });
    opening_frame_.reset();
  }
  last_published_ = std::chrono::steady_clock::now();
  first_due_.reset();
  well_supplied_ = {latest_frame_, std::midpoint(latest_frame_, recorder_->recorded_until())};
  deliver(order, report, [this, recording = std::make_shared<const Recording>(recorder_->recording()), frame] {
    listener_.recorded(recording, frame);
  });
}

}  // namespace fb
