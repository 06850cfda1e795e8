#include <mujoco/mujoco.h>

#include <array>
#include <memory>
#include <sstream>

#include "entry.h"
#include "piles.h"

namespace bench {
namespace {

using Model = std::unique_ptr<mjModel, decltype(&mj_deleteModel)>;
using Data = std::unique_ptr<mjData, decltype(&mj_deleteData)>;

Model model_of(const std::string& xml, double dt) {
  std::array<char, 500> error{};
  const std::unique_ptr<mjSpec, decltype(&mj_deleteSpec)> spec(
      mj_parseXMLString(xml.c_str(), nullptr, error.data(), error.size()), mj_deleteSpec);
  Model model(spec ? mj_compile(spec.get(), nullptr) : nullptr, mj_deleteModel);
  if (!model) throw std::runtime_error(spec ? mjs_getError(spec.get()) : error.data());
  model->opt.timestep = dt;
  model->opt.gravity[1] = -gravity;
  model->opt.gravity[2] = 0;
  model->opt.disableflags |= mjDSBL_ACTUATION | mjDSBL_SENSOR | mjDSBL_AUTORESET;
  return model;
}

TimedFrames run_mujoco(const std::string& xml, double seconds, double dt, double launch_speed) {
  const Model owner = model_of(xml, dt);
  mjModel* model = owner.get();
  model->opt.integrator = mjINT_RK4;
  model->opt.disableflags |= mjDSBL_CONSTRAINT | mjDSBL_CONTACT;
  const Data data(mj_makeData(model), mj_deleteData);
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
  const Lattice lattice = Lattice::soft();
  std::ostringstream xml;
  xml << "<mujoco><worldbody>";
  for (std::size_t i = 0; i < lattice.start.size(); ++i) {
    xml << "<body pos='" << lattice.start[i].x << ' ' << lattice.start[i].y << " 0'><site name='s" << i << "'/>"
        << "<inertial pos='0 0 0' mass='" << Lattice::mass << "' diaginertia='1e-9 1e-9 1e-9'/>"
        << (lattice.is_pinned(i) ? "" : "<joint type='slide' axis='1 0 0'/><joint type='slide' axis='0 1 0'/>")
        << "</body>";
  }
  xml << "</worldbody><tendon>";
  for (const auto& [a, b] : lattice.springs) {
    xml << "<spatial stiffness='" << lattice.stiffness << "'><site site='s" << a << "'/><site site='s" << b
        << "'/></spatial>";
  }
  const TimedFrames run = run_mujoco(xml.str() + "</tendon></mujoco>", 1, Lattice::dt, 1);
  return {run.cpu_seconds, lattice.energy_error(run.frames)};
}

// Its contacts are as stiff as its step allows, and have no restitution. A wall is a row of thin capsules.
Timing mujoco_pile(const Pile& pile, double dt) {
  constexpr double skin = 0.005;
  std::ostringstream xml;
  xml << "<mujoco><default><geom friction='" << pile.friction << "' solref='" << 2 * dt << " 1'/></default><worldbody>";
  for (const Poses& wall : pile.walls) {
    for (std::size_t i = 1; i < wall.size(); ++i) {
      const double length = std::hypot(wall[i].x - wall[i - 1].x, wall[i].y - wall[i - 1].y);
      const Pose back{skin * (wall[i].y - wall[i - 1].y) / length, skin * (wall[i - 1].x - wall[i].x) / length};
      xml << "<geom type='capsule' size='" << skin << "' fromto='" << wall[i - 1].x + back.x << ' '
          << wall[i - 1].y + back.y << " 0 " << wall[i].x + back.x << ' ' << wall[i].y + back.y << " 0'/>";
    }
  }
  for (const auto& [kind, start, radius, speed] : pile.things) {
    const bool is_box = kind == Pile::Thing::Kind::Box;
    const double inertia = radius * radius * (is_box ? 2.0 / 3 : 0.5);
    xml << "<body pos='" << start.x << ' ' << start.y << " 0'><inertial pos='0 0 0' mass='1' diaginertia='" << inertia
        << ' ' << inertia << ' ' << inertia << "'/><geom type='" << (is_box ? "box" : "sphere") << "' size='" << radius
        << ' ' << radius << ' ' << radius << "'/>"
        << (kind == Pile::Thing::Kind::Peg
                ? ""
                : "<joint type='slide' axis='1 0 0'/><joint type='slide' axis='0 1 0'/><joint/>")
        << "</body>";
  }
  const Model model = model_of(xml.str() + "</worldbody></mujoco>", dt);
  const Data data(mj_makeData(model.get()), mj_deleteData);
  for (std::size_t i = 0; i < pile.things.size(); ++i) {
    if (pile.things[i].speed != 0) data->qvel[model->body_dofadr[i + 1]] = pile.things[i].speed;
  }
  const auto read_frame = [&] {
    Poses poses;
    for (int body = 1; body < model->nbody; ++body)
      poses.push_back(
          {data->xpos[3 * body], data->xpos[3 * body + 1], std::atan2(data->xmat[9 * body + 3], data->xmat[9 * body])});
    return poses;
  };
  const Timed<Poses> run = run_steps(
      pile.seconds, dt, [&] { mj_step(model.get(), data.get()); }, read_frame);
  return {run.cpu_seconds, pile.overlap(run.frames)};
}

Timing mujoco_beams(double dt) {
  std::ostringstream xml;
  xml.precision(17);
  xml << "<mujoco><worldbody>";
  for (int beam = 0; beam < Beams::count; ++beam) {
    const double share = beam == 0 ? 0 : 1;
    xml << "<body pos='" << share * Beams::span().x << ' ' << share * Beams::span().y
        << " 0'><joint/><inertial mass='1' pos='" << Beams::span().x / 2 << ' ' << Beams::span().y / 2
        << " 0' diaginertia='" << Beams::inertia << ' ' << Beams::inertia << ' ' << Beams::inertia << "'/>";
  }
  for (int beam = 0; beam < Beams::count; ++beam) xml << "</body>";
  const TimedFrames run = run_mujoco(xml.str() + "</worldbody></mujoco>", 1, dt, 0);
  return {run.cpu_seconds, Beams::energy_error(run.frames)};
}

[[maybe_unused]] const bool mujoco_entered = [] {
  enter("chain-2", "MuJoCo", [] { return mujoco_chain(Chain(2), frame_interval / 52); });
  enter("chain-10", "MuJoCo", [] { return mujoco_chain(Chain(10), frame_interval / 25); });
  enter("lattice", "MuJoCo", mujoco_lattice);
  enter("beams", "MuJoCo", [] { return mujoco_beams(frame_interval / 150); });
  for (const Pile& pile : Pile::all()) enter(pile.name, "MuJoCo", [pile] { return mujoco_pile(pile, 1e-3); });
  return true;
}();

}  // namespace
}  // namespace bench
