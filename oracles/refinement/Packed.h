#pragma once

// A buffer of emulated narrow integers is a flat one of wider words, each with
// its first element in the lowest bits.

#include "oracles/refinement/Executable.h"

namespace phifuzz::refinement {

/// `function` with the buffers of `source` in place of their packed forms. If
/// its signature has none, just `function`.
std::unique_ptr<Executable>
withUnpackedBuffers(std::unique_ptr<Executable> function,
                    const Signature &source);

} // namespace phifuzz::refinement
