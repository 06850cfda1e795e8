#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>

#include <cstring>
#include <stdexcept>

#include "entry.h"

namespace bench {
namespace {

using Rates = std::function<void(const double* state, double* rates)>;

// BDF, with its own difference quotients in a matrix of half-width `band`, or in a dense one if that is 0.
TimedFrames run_cvode(const Frame& start, sunindextype size, Rates rates, sunindextype band, double tolerance,
                      double seconds, double interval) {
  const sundials::Context context;
  const std::unique_ptr<_generic_N_Vector, decltype(&N_VDestroy)> state(N_VNew_Serial(size, context), N_VDestroy);
  std::memcpy(N_VGetArrayPointer(state.get()), start.data(), size * sizeof(double));
  const std::unique_ptr<_generic_SUNMatrix, decltype(&SUNMatDestroy)> matrix(
      band > 0 ? SUNBandMatrix(size, band, band, context) : SUNDenseMatrix(size, size, context), SUNMatDestroy);
  const std::unique_ptr<_generic_SUNLinearSolver, decltype(&SUNLinSolFree)> solver(
      (band > 0 ? SUNLinSol_Band : SUNLinSol_Dense)(state.get(), matrix.get(), context), SUNLinSolFree);
  const auto free_memory = [](void* memory) { CVodeFree(&memory); };
  const std::unique_ptr<void, decltype(free_memory)> memory(CVodeCreate(CV_BDF, context));
  const auto find_rates = [](double /*time*/, N_Vector at, N_Vector found, void* function) {
    (*static_cast<Rates*>(function))(N_VGetArrayPointer(at), N_VGetArrayPointer(found));
    return 0;
  };
  CVodeInit(memory.get(), find_rates, 0, state.get());
  CVodeSetUserData(memory.get(), &rates);
  CVodeSStolerances(memory.get(), tolerance, tolerance);
  CVodeSetMaxNumSteps(memory.get(), -1);
  CVodeSetLinearSolver(memory.get(), solver.get(), matrix.get());
  TimedFrames run{-cpu_now()};
  for (long frame = 1; frame <= std::lround(seconds / interval); ++frame) {
    double reached = 0;
    if (CVode(memory.get(), static_cast<double>(frame) * interval, state.get(), &reached, CV_NORMAL) < 0)
      throw std::runtime_error("CVODE failed.");
    const double* values = N_VGetArrayPointer(state.get());
    Frame& bodies = run.frames.emplace_back();
    for (sunindextype i = 0; i < size; i += 4) bodies.push_back({values[i], values[i + 1]});
  }
  run.cpu_seconds += cpu_now();
  return run;
}

// Its state is x and x′ alone, and its force is compiled.
Timing cvode_van_der_pol(double tolerance) {
  const auto rates = [](const double* state, double* found) {
    found[0] = state[1];
    found[1] = VanDerPol::mu * (1 - state[0] * state[0]) * state[1] - state[0];
  };
  const TimedFrames run = run_cvode({{2, 0}}, 2, rates, 0, tolerance, VanDerPol::seconds, VanDerPol::seconds);
  return {run.cpu_seconds, VanDerPol::error(run.frames.back()[0].x)};
}

Timing cvode_lattice(double tolerance) {
  const Lattice lattice = Lattice::stiff();
  const auto rates = [&](const double* state, double* found) { lattice.find_rates(state, found); };
  const TimedFrames run = run_cvode(lattice.start, static_cast<sunindextype>(4 * lattice.start.size()), rates,
                                    static_cast<sunindextype>(4 * lattice.side + 3), tolerance, 1, frame_interval);
  return {run.cpu_seconds, Lattice::position_error(run.frames.back())};
}

[[maybe_unused]] const bool cvode_entered = [] {
  enter("van-der-pol", "CVODE", [] { return cvode_van_der_pol(1e-11); });
  enter("stiff-lattice", "CVODE", [] { return cvode_lattice(1e-9); });
  return true;
}();

}  // namespace
}  // namespace bench
