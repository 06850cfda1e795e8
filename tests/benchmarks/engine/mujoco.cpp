#include <mujoco/mujoco.h>

#include <array>
#include <memory>
#include <sstream>

#include "entry.h"

namespace bench {
namespace {

TimedFrames run_mujoco(const std::string& xml, double seconds, double dt, double launch_speed) {
  std::array<char, 500> error{};
  const std::unique_ptr<mjSpec, decltype(&mj_deleteSpec)> spec(
      mj_parseXMLString(xml.c_str(), nullptr, error.data(), error.size()), mj_deleteSpec);
  const std::unique_ptr<mjModel, decltype(&mj_deleteModel)> owner(spec ? mj_compile(spec.get(), nullptr) : nullptr,
                                                                  mj_deleteModel);
  mjModel* model = owner.get();
  if (model == nullptr) throw std::runtime_error(spec ? mjs_getError(spec.get()) : error.data());
  model->opt.timestep = dt;
  model->opt.integrator = mjINT_RK4;
  model->opt.gravity[1] = -gravity;
  model->opt.gravity[2] = 0;
  model->opt.disableflags |= mjDSBL_CONSTRAINT | mjDSBL_CONTACT | mjDSBL_ACTUATION | mjDSBL_SENSOR | mjDSBL_AUTORESET;
  const std::unique_ptr<mjData, decltype(&mj_deleteData)> data(mj_makeData(model), mj_deleteData);
  for (int freedom = 0; freedom < model->nv; freedom += 2) data->qvel[freedom] = launch_speed;
  const auto read_frame = [&] {
    mj_kinematics(model, data.get());
    mj_comPos(model, data.get());
    mj_comVel(model, data.get());
    Frame frame;
    for (int body = 1; body < model->nbody; ++body) {
      std::array<mjtNum, 6> twist{};
      mj_objectVelocity(model, data.get(), mjOBJ_BODY, body, twist.data(), 0);
      frame.push_back({data->xipos[3 * body], data->xipos[3 * body + 1], twist[3], twist[4]});
    }
    return frame;
  };
  const auto take_step = [&] { mj_step(model, data.get()); };
  return run_steps(seconds, dt, take_step, read_frame);
}

Timing mujoco_chain(const Chain& chain, double dt) {
  std::ostringstream rod;
  rod.precision(17);
  rod << chain.start(0).x << ' ' << chain.start(0).y << " 0";
  std::string xml = "<mujoco><worldbody>";
  for (int link = 0; link < chain.links; ++link) {
    xml += "<body pos='" + (link == 0 ? "0 0 0" : rod.str()) + "'><joint/><inertial mass='1' pos='" + rod.str() +
           "' diaginertia='2e-15 2e-15 2e-15'/>";
  }
  for (int link = 0; link < chain.links; ++link) xml += "</body>";
  const TimedFrames run = run_mujoco(xml + "</worldbody></mujoco>", chain.seconds, dt, 0);
  return {run.cpu_seconds, chain.energy_error(run.frames)};
}

Timing mujoco_lattice() {
  const Lattice lattice;
  std::ostringstream xml;
  xml << "<mujoco><worldbody>";
  for (std::size_t i = 0; i < lattice.start.size(); ++i) {
    xml << "<body pos='" << lattice.start[i].x << ' ' << lattice.start[i].y << " 0'><site name='s" << i << "'/>"
        << "<inertial pos='0 0 0' mass='" << Lattice::mass << "' diaginertia='1e-9 1e-9 1e-9'/>"
        << (Lattice::is_pinned(i) ? "" : "<joint type='slide' axis='1 0 0'/><joint type='slide' axis='0 1 0'/>")
        << "</body>";
  }
  xml << "</worldbody><tendon>";
  for (const auto& [a, b] : lattice.springs) {
    xml << "<spatial stiffness='" << Lattice::stiffness << "'><site site='s" << a << "'/><site site='s" << b
        << "'/></spatial>";
  }
  const TimedFrames run = run_mujoco(xml.str() + "</tendon></mujoco>", 1, Lattice::dt, 1);
  return {run.cpu_seconds, lattice.energy_error(run.frames)};
}

[[maybe_unused]] const bool mujoco_entered = [] {
  enter("chain-2", "MuJoCo", [] { return mujoco_chain(Chain(2), frame_interval / 52); });
  enter("chain-10", "MuJoCo", [] { return mujoco_chain(Chain(10), frame_interval / 25); });
  enter("lattice", "MuJoCo", mujoco_lattice);
  return true;
}();

}  // namespace
}  // namespace bench
