// Prints how far a ball flies when it is thrown at 20 m/s, for several angles.
#include <freebody/freebody.h>

#include <iostream>
#include <string>

int main() {
  auto world = freebody::World::parse(R"json({
    "freebody": 1,
    "gravity": 10,
    "parameters": {"angle": 0},
    "bodies": [{"name": "ball", "velocity": ["20 cos(angle)", "20 sin(angle)"]}],
    "halts": [{"when": "ball.y = 0"}]
  })json");
  for (const int degrees : {15, 30, 45}) {
    world.set("angle", std::to_string(degrees) + " deg");
    std::cout << degrees << " degrees: " << world.run().value("ball.x") << " m\n";
  }
}
