#pragma once

#include "generators/Generator.h"

namespace phifuzz::gen::schedule {

/// A structured op among others, and a script that takes it down the stack.
Case generate(Choices &choices, const GeneratorOptions &options);

} // namespace phifuzz::gen::schedule
