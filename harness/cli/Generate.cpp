#include "harness/cli/Commands.h"

#include "core/CaseFormat.h"
#include "core/Files.h"

namespace phifuzz::cli {

Status generateCommand(const Options &options) {
  unsigned release = GeneratorOptions().release;
  if (!options.toolchain.mlirOpt.empty()) {
    auto tool = createToolchain(options.toolchain);
    if (!tool)
      return tool.takeError();
    release = (*tool)->release();
  }
  llvm::Expected<CaseSource> source =
      options.caseSource(release, /*verifyWithTool=*/true);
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
