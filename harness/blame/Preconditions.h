#pragma once

#include "harness/blame/ScriptBlame.h"

namespace phifuzz {

/// What the guilty op of a script asks of its target, if the script's author
/// has not seen to it. Then a wrong result is not the compiler's fault.
/// `dividesByZero` runs a program that does so where a size is out of bounds.
std::string findBrokenPrecondition(Toolchain &toolchain,
                                   const GuiltyTransform &guilty,
                                   const PassStep &step, Judge dividesByZero);

} // namespace phifuzz
