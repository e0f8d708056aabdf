#pragma once

#include "generators/cfg/Body.h"

namespace phifuzz::gen::cfg {

/// Writes statements, up to about `size` ops in all, and then the function's
/// return.
void writeStatements(Body &body, unsigned size, std::optional<Type> result);

} // namespace phifuzz::gen::cfg
