#pragma once

#include "generators/Tape.h"

namespace phifuzz {

/// A tape whose case is most often close to that of `tape`, and sometimes the
/// same. It works best on a recorded tape, in which every draw is written out,
/// so replay and record a mutant before keeping it.
Tape mutate(const Tape &tape, uint64_t seed);

/// `tape` with a part from `donor`, which is of the same generator.
Tape crossOver(const Tape &tape, const Tape &donor, uint64_t seed);

} // namespace phifuzz
