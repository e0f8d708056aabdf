phifuzz_library(passes USES core)
