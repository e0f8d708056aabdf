#pragma once

#include "generators/cfg/Body.h"

namespace phifuzz::gen::cfg {

/// Builds a vector, an array or a struct, changes parts and reads parts.
void writeComposite(Body &body);

/// The same in memory, through access chains.
void writeVariable(Body &body);

} // namespace phifuzz::gen::cfg
