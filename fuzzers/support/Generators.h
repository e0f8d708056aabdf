#pragma once

#include "fuzzers/support/Arguments.h"
#include "generators/Generator.h"

namespace phifuzz::fuzzers {

/// The generator of that name, with its seeds read if it is `mutate`.
llvm::Expected<Generator> loadGenerator(llvm::StringRef name,
                                        const Arguments &arguments);

} // namespace phifuzz::fuzzers
