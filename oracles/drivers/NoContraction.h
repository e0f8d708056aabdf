#pragma once

#include <cstdint>
#include <vector>

namespace phifuzz {

/// Decorates each float operation of a binary `NoContraction`. Otherwise a
/// driver may fuse and reassociate them, and no bound holds for the result.
void forbidContraction(std::vector<uint32_t> &words);

} // namespace phifuzz
