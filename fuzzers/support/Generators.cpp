#include "fuzzers/support/Generators.h"

#include "core/Shipped.h"
#include "fuzzers/support/Warden.h"
#include "harness/census/Generators.h"
#include "harness/mutate/Mutate.h"
#include "harness/report/Text.h"

#include <pthread.h>

/// Null without a sanitizer's runtime.
[[gnu::weak]] void
setDeathCallback(void (*callback)()) asm("__sanitizer_set_death_callback");

namespace phifuzz::fuzzers {

/// `forms` and `mutate` replace their fork whenever MLIR dies on a draft. In a
/// fork, libFuzzer's hooks would save that as a crash of the target.
static void leaveLibFuzzer() {
  dropCrashHandlers();
  std::atexit([] { std::_Exit(EXIT_FAILURE); });
  if (setDeathCallback)
    setDeathCallback(nullptr);
}

llvm::Expected<Generator> loadGenerator(llvm::StringRef name,
                                        const Arguments &arguments) {
  if (const Generator *plain = findGenerator(name))
    return *plain;

  pthread_atfork(nullptr, nullptr, leaveLibFuzzer);
  for (const Generator &generator : census::everyGenerator())
    if (generator.name == name)
      return generator;

  mutate::SeedOptions options = {.paths = arguments.seeds,
                                 .timeout = arguments.toolchain.timeout};
  if (options.paths.empty())
    options.paths = {shippedPath("share/phifuzz/seeds/programs")};
  auto generator = mutate::loadGenerator(
      options, arguments.toolchain, [](llvm::StringRef why) {
        llvm::errs() << "phifuzz: warning: " << printable(why) << '\n';
      });
  if (!generator)
    return generator.takeError();
  return **generator;
}

} // namespace phifuzz::fuzzers
