#pragma once

#include "generators/Choices.h"

namespace phifuzz::openacc {

/// A valid program of about `size` ops.
std::string writeProgram(Choices &choices, unsigned size);

} // namespace phifuzz::openacc
