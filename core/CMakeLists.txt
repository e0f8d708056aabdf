phifuzz_library(core USES shared_llvm base)
