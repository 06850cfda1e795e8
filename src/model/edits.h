#pragma once

#include <cstddef>
#include <string>

#include "geometry/vec2.h"
#include "model/world.h"

// Changes that touch more than one field, or that must keep the rest of a world consistent.
namespace fb {

inline Point to_point(Vec2 vector) { return {vector.x, vector.y}; }

/// Whether a body is neither fixed nor prescribed.
inline bool moves_freely(const Part& body) { return !body.get(body_key::fixed) && !body.get(body_key::path); }

inline bool is_wire(const Part& track) { return track.get(track_key::kind) == "wire"; }
/// One that lists no bodies acts on all if it is a surface, and on those placed on it if it is a wire.
bool acts_on(const Part& track, const Part& body);

/// Appends a part to its section and gives it a free name if it needs one.
PartRef add_part(World& world, Part part);

/// Removes a part and all that cannot do without it: links, forces, halts, and graph or report formulas.
void remove_part(World& world, PartRef ref);

/// Renames a part wherever it is mentioned. A halt or an action may lose its name, and with it the readings of its
/// moment. Throws InputError if the name is not valid or not free.
void rename_part(World& world, PartRef ref, const std::string& name);

/// Replaces a body's marks. What is on one that has a new name follows it; what is on one that has gone goes too.
void set_marks(World& world, std::size_t body, const Marks& marks);

/// The ends of a spring, rod, cable, other link or annotation; empty for any other part.
Ends ends_of(const Part& part);
Key<Ends> key_of_ends(const Part& part);
/// Whether the body of this name is one of those ends.
bool is_tied_to(const Part& part, const std::string& body);

/// Its rods and cables take the new length.
void move_body(World& world, std::size_t body, Vec2 position);
void set_velocity(World& world, std::size_t body, Vec2 velocity);

/// Moves a fixed end of a link. A rod or cable takes the new length, a spring is relaxed, and a free spring moves
/// whole.
void move_anchor(World& world, PartRef link, std::size_t end, Vec2 position);

/// Takes the clock, positions, velocities and lengths back from `earlier`, for the parts that both worlds have.
void restore_start(World& world, const World& earlier);

}  // namespace fb
