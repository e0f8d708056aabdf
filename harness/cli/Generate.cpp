#include "harness/cli/Commands.h"

#include "core/CaseFormat.h"
#include "core/Files.h"

namespace phifuzz::cli {

Status generateCommand(const Options &options) {
  llvm::Expected<CaseSource> source =
      options.caseSource(GeneratorOptions().release);
  if (!source)
    return source.takeError();
  for (uint64_t index = 0; index < options.count; ++index) {
    Case testCase = source->generate(index).testCase;
    if (llvm::Error error =
            writeFile(options.out + "/" + testCase.file, formatCase(testCase)))
      return error;
  }
  llvm::errs() << "phifuzz: wrote " << options.count << " cases to "
               << options.out << '\n';
  return ExitDone;
}

} // namespace phifuzz::cli
