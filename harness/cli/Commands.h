#pragma once

#include "harness/cli/Options.h"

namespace phifuzz::cli {

using Status = llvm::Expected<ExitStatus>;

/// One for each command, each in the file of its name.
Status fuzzCommand(const Options &options);
Status checkCommand(const Options &options);
Status compareCommand(const Options &options);
Status runCommand(const Options &options);
Status generateCommand(const Options &options);
Status reduceCommand(const Options &options);
Status bisectCommand(const Options &options);
Status exportCommand(const Options &options);
Status reportCommand(const Options &options);
Status mergeCommand(const Options &options);
Status benchCommand(const Options &options);
Status listCommand(const Options &options);

/// `check --dump` and `reduce --test`.
Status checkDumpCommand(const Options &options);
Status reduceByTestCommand(const Options &options);

} // namespace phifuzz::cli
