#include <Simbody.h>

#include "entry.h"

namespace bench {
namespace {

// Pin joints and Runge–Kutta–Merson, the quickest of the forms that were tried.
// Each link has its centre a `share` of the way along it, and this inertia about that.
TimedFrames run_simbody(const Chain& chain, double share, double inertia, double accuracy) {
  using namespace SimTK;
  MultibodySystem system;
  SimbodyMatterSubsystem matter(system);
  GeneralForceSubsystem forces(system);
  forces.setNumberOfThreads(1);
  const Force::UniformGravity weight(forces, matter, Vec3(0, -gravity, 0));
  const Vec3 rod(chain.start(0).x, chain.start(0).y, 0);
  const SimTK::Body::Rigid bob(MassProperties(1, share * rod, Inertia(share * rod, 1) + Inertia(inertia)));
  std::vector<MobilizedBody> links;
  for (int link = 0; link < chain.links; ++link) {
    MobilizedBody parent = link == 0 ? MobilizedBody(matter.Ground()) : links.back();
    links.push_back(MobilizedBody::Pin(parent, link == 0 ? Vec3(0) : rod, bob, Vec3(0)));
  }
  const State start = system.realizeTopology();
  RungeKuttaMersonIntegrator integrator(system);
  integrator.setAccuracy(accuracy);
  integrator.setAllowInterpolation(false);
  integrator.initialize(start);
  int frames = 0;
  const auto take_step = [&] {
    const double time = ++frames * frame_interval;
    while (integrator.getTime() < time - 1e-13) integrator.stepTo(time);
  };
  const auto read_frame = [&] {
    const State& state = integrator.getState();
    system.realize(state, Stage::Velocity);
    Frame frame;
    for (const MobilizedBody& link : links) {
      const Vec3 position = link.findStationLocationInGround(state, share * rod);
      const Vec3 velocity = link.findStationVelocityInGround(state, share * rod);
      frame.push_back({position[0], position[1], velocity[0], velocity[1]});
    }
    return frame;
  };
  return run_steps(chain.seconds, frame_interval, take_step, read_frame);
}

Timing simbody_beams(double accuracy) {
  const TimedFrames run = run_simbody(Chain(Beams::count), 0.5, Beams::inertia, accuracy);
  return {run.cpu_seconds, Beams::energy_error(run.frames)};
}

Timing simbody_chain(const Chain& chain, double accuracy) {
  const TimedFrames run = run_simbody(chain, 1, 0, accuracy);
  return {run.cpu_seconds, chain.energy_error(run.frames)};
}

[[maybe_unused]] const bool simbody_entered = [] {
  enter("chain-100", "Simbody", [] { return simbody_chain(Chain(100), 1e-5); });
  enter("chain-1000", "Simbody", [] { return simbody_chain(Chain(1000), 1e-4); });
  enter("beams", "Simbody", [] { return simbody_beams(2e-5); });
  return true;
}();

}  // namespace
}  // namespace bench
