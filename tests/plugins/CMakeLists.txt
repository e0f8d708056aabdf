add_library(test-plugin MODULE Plugin.cpp)
target_link_libraries(test-plugin PRIVATE shared_mlir)

# The same, instrumented as LLVM_USE_SANITIZE_COVERAGE instruments MLIR.
add_library(counting-plugin MODULE Plugin.cpp)
target_link_libraries(counting-plugin PRIVATE shared_mlir)
target_compile_options(counting-plugin PRIVATE -O0 -fsanitize=fuzzer-no-link)
set_property(TARGET counting-plugin PROPERTY EXPORT_COMPILE_COMMANDS OFF)
