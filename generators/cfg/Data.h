#pragma once

#include "generators/cfg/Body.h"

namespace phifuzz::gen::cfg {

/// Writes one use of what lies outside plain arithmetic: an array or a struct,
/// a variable, a specialization constant, a built-in or a barrier.
void writeData(Body &body);

/// Calls one of the shader's callees, if it has any.
void writeCall(Body &body);

} // namespace phifuzz::gen::cfg
