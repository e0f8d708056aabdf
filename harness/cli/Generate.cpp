#include "harness/cli/Commands.h"

#include "core/CaseFormat.h"
#include "core/Files.h"

namespace phifuzz::cli {

Status generateCommand(const Options &options) {
  Options driverless = options;
  driverless.drivers = {"none"};
  auto sandbox = driverless.createSandbox();
  if (!sandbox)
    return sandbox.takeError();
  llvm::Expected<CaseSource> source =
      options.caseSource(**sandbox, /*verifyWithTool=*/true);
  if (!source)
    return source.takeError();
  uint64_t kept = 0;
  for (uint64_t index = 0; index < options.count; ++index) {
    Case testCase = source->generate(index).testCase;
    llvm::Error error = createFiles(
        {{options.out + "/" + testCase.file, formatCase(testCase)}});
    if (!error)
      continue;
    // A file that is in the way stops no other; a full disk does.
    if (complain(std::move(error)) == ExitBroken)
      return ExitBroken;
    ++kept;
  }
  llvm::errs() << "phifuzz: wrote " << options.count - kept << " cases to "
               << options.out << '\n';
  return kept > 0 ? ExitBadInput : ExitDone;
}

} // namespace phifuzz::cli
