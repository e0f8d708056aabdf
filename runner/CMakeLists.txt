phifuzz_library(job FOLDER job)
