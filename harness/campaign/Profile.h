#pragma once

#include <string>

namespace phifuzz {

struct Run;

/// Where the CPU time of one start of `fuzz` went, by the meter, as JSON.
std::string formatProfile(const Run &run);

} // namespace phifuzz
