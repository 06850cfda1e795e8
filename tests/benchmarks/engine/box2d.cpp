#include <box2d/box2d.h>

#include <array>

#include "entry.h"

namespace bench {
namespace {

b2Vec2 single(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

b2Body* add_elastic(b2World& world, const b2BodyDef& definition, const b2Shape& shape) {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.density = 1;
  fixture.friction = 0;
  fixture.restitution = 1;
  fixture.restitutionThreshold = 0;
  b2Body* body = world.CreateBody(&definition);
  body->CreateFixture(&fixture);
  return body;
}

Timing box2d_gas(const Gas& gas) {
  b2World world({0, 0});
  world.SetAllowSleeping(false);
  world.SetContinuousPhysics(false);
  const std::array corners{single(0, 0), single(0, gas.side), single(gas.side, gas.side), single(gas.side, 0)};
  b2ChainShape walls;
  walls.CreateLoop(corners.data(), 4);
  add_elastic(world, {}, walls);
  b2CircleShape disc;
  disc.m_radius = static_cast<float>(Gas::radius);
  std::vector<b2Body*> bodies;
  for (const Body& body : gas.start) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position = single(body.x, body.y);
    definition.linearVelocity = single(body.vx, body.vy);
    bodies.push_back(add_elastic(world, definition, disc));
  }
  const auto read_frame = [&] {
    Frame frame;
    for (const b2Body* body : bodies) {
      frame.push_back(
          {body->GetPosition().x, body->GetPosition().y, body->GetLinearVelocity().x, body->GetLinearVelocity().y});
    }
    return frame;
  };
  const auto take_step = [&] { world.Step(2.5e-3F, 8, 3); };
  const TimedFrames run = run_steps(1, 2.5e-3, take_step, read_frame);
  return {run.cpu_seconds, gas.energy_error(run.frames)};
}

[[maybe_unused]] const bool box2d_entered = [] {
  enter("gas-1000", "Box2D", [] { return box2d_gas(Gas(1000)); });
  enter("gas-10000", "Box2D", [] { return box2d_gas(Gas(10'000)); });
  return true;
}();

}  // namespace
}  // namespace bench
