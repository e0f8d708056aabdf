phifuzz_library(generators PART Route.cpp USES passes)
