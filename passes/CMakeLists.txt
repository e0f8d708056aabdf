phifuzz_library(passes PART Passes.cpp USES core)
