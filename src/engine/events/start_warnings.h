#pragma once

#include <string>
#include <vector>

#include "engine/observe/run_state.h"

// What a user should be told about the start of a run.
namespace fb {

/// How far from where it was meant to be a node may have been typed.
double typing_error(const System& system, std::size_t node);

/// About what the world says, before anything is solved.
void warn_of_likely_slips(const System& system, std::vector<std::string>& warnings);
void warn_if_moved(const System& system, const Motion& motion, std::vector<std::string>& warnings);
void warn_if_restrained(const System& system, const Motion& motion, std::vector<std::string>& warnings);
void warn_if_redundant(const System& system, const RunState& state, std::vector<std::string>& warnings);
void warn_of_missing_tracks(const System& system, std::vector<std::string>& warnings);

}  // namespace fb
