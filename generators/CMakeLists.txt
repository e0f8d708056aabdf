phifuzz_library(generators USES passes)
