#pragma once

#include "generators/Generator.h"

namespace phifuzz::gen {

/// Tensor programs as models have them, for a whole compiler. It is not among
/// `allGenerators`, since it needs `Vocabulary::drawSetting`.
const Generator &modelGenerator();

} // namespace phifuzz::gen
