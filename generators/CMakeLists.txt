phifuzz_library(generators USES core)
