#pragma once

#include "oracles/drivers/Driver.h"
#include "runner/client/Process.h"

namespace phifuzz {

/// `findDrivers` with a runner other than the one beside this program.
llvm::Expected<Drivers> findDrivers(llvm::ArrayRef<std::string> filters,
                                    std::chrono::milliseconds timeout,
                                    const RunnerCommand &runner);

/// The runner beside this program.
RunnerCommand defaultRunner();

} // namespace phifuzz
