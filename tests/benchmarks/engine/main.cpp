#include <benchmark/benchmark.h>

#include <cstdio>
#include <map>

#include "entry.h"

namespace bench {
namespace {

// The quickest run of each engine, by workload.
std::map<std::string, std::map<std::string, Timing>>& quickest() {
  static std::map<std::string, std::map<std::string, Timing>> timings;
  return timings;
}

void print_ratios() {
  std::printf("\n%-16s %12s %8s   %-8s %12s %8s %8s\n", "Workload", "Freebody ms", "error", "Peer", "ms", "error",
              "ratio");
  for (const auto& [workload, engines] : quickest()) {
    const auto ours = engines.find("Freebody");
    for (const auto& [engine, peer] : engines) {
      if (ours == engines.end() || engine == ours->first) continue;
      std::printf("%-16s %12.3f %8.1e   %-8s %12.3f %8.1e %7.1fx\n", workload.c_str(), 1e3 * ours->second.cpu_seconds,
                  ours->second.error, engine.c_str(), 1e3 * peer.cpu_seconds, peer.error,
                  peer.cpu_seconds / ours->second.cpu_seconds);
    }
  }
}

std::vector<std::pair<std::string, std::string>>& growths() {
  static std::vector<std::pair<std::string, std::string>> workloads;
  return workloads;
}

void print_growth() {
  for (const auto& [smaller, larger] : growths()) {
    if (!quickest()[smaller].contains("Freebody") || !quickest()[larger].contains("Freebody")) continue;
    const Timing& from = quickest()[smaller]["Freebody"];
    const Timing& to = quickest()[larger]["Freebody"];
    std::printf("%s to %s: %.1f to %.1f ms (%.1fx), %.2f to %.2f MB (%.1fx)\n", smaller.c_str(), larger.c_str(),
                1e3 * from.cpu_seconds, 1e3 * to.cpu_seconds, to.cpu_seconds / from.cpu_seconds, from.megabytes,
                to.megabytes, to.megabytes / from.megabytes);
  }
}

}  // namespace

void enter_growth(const std::string& workload, int size, const std::function<Timing(int size)>& run) {
  const auto& [smaller, larger] =
      growths().emplace_back(workload + "-" + std::to_string(size), workload + "-" + std::to_string(10 * size));
  enter(smaller, "Freebody", [run, size] { return run(size); });
  enter(larger, "Freebody", [run, size] { return run(10 * size); });
}

void enter(const std::string& workload, const std::string& engine, std::function<Timing()> run) {
  const auto measure = [workload, engine, run = std::move(run)](benchmark::State& state) {
    while (state.KeepRunning()) {
      const Timing timing = run();
      Timing& best = quickest()[workload].try_emplace(engine, timing).first->second;
      if (timing.cpu_seconds < best.cpu_seconds) best = timing;
      state.SetIterationTime(timing.cpu_seconds);
      state.counters["error"] = timing.error;
    }
  };
  benchmark::RegisterBenchmark((workload + "/" + engine).c_str(), measure)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  bench::print_ratios();
  bench::print_growth();
}
