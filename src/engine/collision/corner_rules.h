#pragma once

#include "engine/collision/contact.h"
#include "engine/collision/contact_tolerance.h"

namespace fb {

/// Whether two things whose gap is closed really meet there: within the ends of the face and, for a corner of a shape,
/// in such a way that going on would make them overlap. That keeps a box from catching on a level seam.
bool can_touch(const System& system, const Contact& contact, const Motion& motion, const ContactRows& rows,
               const ContactTolerance& tolerance);

/// A beam with no radius has both its faces in one place, and a point is on only one of them. This is the other.
std::optional<Feature> other_face(const System& system, const Contact& contact);

/// Whether `face` is on a beam with no radius that lies on the track of `ground`, just where the same point touches
/// that track. The beam is between the two, and so carries the point alone.
bool lies_between(const System& system, const Contact& face, const Contact& ground, const Motion& motion);

}  // namespace fb
