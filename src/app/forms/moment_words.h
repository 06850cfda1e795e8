#pragma once

#include <QString>

#include "model/part.h"

// Halts and actions, in words.
namespace fb {

struct System;

/// "the ball lands", "speed of A reaches 2 m/s", "t = 2 s". A condition that has no such words is given as typed.
QString moment_words(const System& system, const Part& moment);
/// The same with a capital, and for an action with what it does.
QString moment_summary(const System& system, const Part& moment);

bool is_on_the_clock(const Part& moment);
/// The unit of a condition that ends in a bare number, such as "A.path = 1.5".
std::string unit_of_limit(const System& system, const Part& moment);
/// With a capital, unless it starts with a symbol or a formula.
QString as_a_sentence(QString words);

}  // namespace fb
