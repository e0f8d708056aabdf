add_library(test-plugin MODULE Plugin.cpp)
target_link_libraries(test-plugin PRIVATE shared_mlir)

# The same, instrumented as LLVM_USE_SANITIZE_COVERAGE instruments MLIR.
add_library(counting-plugin MODULE Plugin.cpp)
target_link_libraries(counting-plugin PRIVATE shared_mlir)
target_compile_options(counting-plugin PRIVATE -O0 -fsanitize=fuzzer-no-link)
set_property(TARGET counting-plugin PROPERTY EXPORT_COMPILE_COMMANDS OFF)

# Two builds of the same passes: a baseline, and a change that breaks one.
add_library(baseline-plugin MODULE Regressing.cpp)
target_link_libraries(baseline-plugin PRIVATE shared_mlir)
target_compile_definitions(baseline-plugin PRIVATE REGRESSED=false)

add_library(regressed-plugin MODULE Regressing.cpp)
target_link_libraries(regressed-plugin PRIVATE shared_mlir)
target_compile_definitions(regressed-plugin PRIVATE REGRESSED=true)
set_property(TARGET regressed-plugin PROPERTY EXPORT_COMPILE_COMMANDS OFF)

# A dialect with folders, and right and wrong lowerings.
add_library(sat-plugin MODULE Saturating.cpp)
target_link_libraries(sat-plugin PRIVATE shared_mlir)
