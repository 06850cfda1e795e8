#include <box2d/box2d.h>

#include <array>

#include <numbers>
#include "entry.h"
#include "piles.h"

namespace bench {
namespace {

b2Vec2 single(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

b2Body* add_elastic(b2World& world, const b2BodyDef& definition, const b2Shape& shape) {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.density = static_cast<float>(1 / (std::numbers::pi * Gas::radius * Gas::radius));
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
  b2DistanceJointDef spring;
  spring.Initialize(bodies[0], bodies[1], bodies[0]->GetPosition(), bodies[1]->GetPosition());
  spring.minLength = 0;
  spring.maxLength = FLT_MAX;
  spring.stiffness = Gas::stiffness;
  spring.collideConnected = true;
  world.CreateJoint(&spring);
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

// Box2D lets things overlap by 5 mm whatever their size, so the scene is enlarged until that is 0.05 mm.
Timing box2d_pile(const Pile& pile, double dt) {
  constexpr double scale = 100;
  b2World world(single(0, -scale * gravity));
  world.SetContinuousPhysics(false);
  const auto add = [&](const b2BodyDef& definition, const b2Shape& shape, double area) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = static_cast<float>(1 / area);
    fixture.friction = static_cast<float>(pile.friction);
    fixture.restitution = static_cast<float>(pile.restitution);
    return world.CreateBody(&definition)->CreateFixture(&fixture)->GetBody();
  };
  for (const Poses& wall : pile.walls) {
    for (std::size_t i = 1; i < wall.size(); ++i) {
      b2EdgeShape edge;
      edge.SetTwoSided(single(scale * wall[i - 1].x, scale * wall[i - 1].y),
                       single(scale * wall[i].x, scale * wall[i].y));
      add({}, edge, 1);
    }
  }
  std::vector<b2Body*> bodies;
  for (const auto& [kind, start, radius, speed] : pile.things) {
    b2BodyDef definition;
    definition.type = kind == Pile::Thing::Kind::Peg ? b2_staticBody : b2_dynamicBody;
    definition.position = single(scale * start.x, scale * start.y);
    definition.linearVelocity = single(scale * speed, 0);
    b2CircleShape disc;
    disc.m_radius = static_cast<float>(scale * radius);
    b2PolygonShape box;
    box.SetAsBox(disc.m_radius - b2_polygonRadius, disc.m_radius - b2_polygonRadius);
    const double square = disc.m_radius * disc.m_radius;
    bodies.push_back(kind == Pile::Thing::Kind::Box ? add(definition, box, 4 * square)
                                                    : add(definition, disc, std::numbers::pi * square));
  }
  const auto read_frame = [&] {
    Poses poses;
    for (const b2Body* body : bodies)
      poses.push_back({body->GetPosition().x / scale, body->GetPosition().y / scale, body->GetAngle()});
    return poses;
  };
  const auto take_step = [&] { world.Step(static_cast<float>(dt), 8, 3); };
  const Timed<Poses> run = run_steps(pile.seconds, dt, take_step, read_frame);
  return {run.cpu_seconds, pile.overlap(run.frames)};
}

[[maybe_unused]] const bool box2d_entered = [] {
  enter("gas-1000", "Box2D", [] { return box2d_gas(Gas(1000)); });
  enter("gas-10000", "Box2D", [] { return box2d_gas(Gas(10'000)); });
  // These steps keep the overlap within 0.1 mm.
  enter("heap", "Box2D", [] { return box2d_pile(Pile::heap(), 1e-4); });
  enter("hourglass", "Box2D", [] { return box2d_pile(Pile::hourglass(), 1e-4); });
  enter("galton", "Box2D", [] { return box2d_pile(Pile::galton_board(), 2.5e-5); });
  enter("pyramid", "Box2D", [] { return box2d_pile(Pile::pyramid(), 2.5e-4); });
  return true;
}();

}  // namespace
}  // namespace bench
