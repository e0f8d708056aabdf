file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(phifuzz-benchmarks ${sources})
target_link_libraries(phifuzz-benchmarks PRIVATE campaign benchmark::benchmark)
target_precompile_headers(phifuzz-benchmarks REUSE_FROM precompiled_llvm)
set_property(SOURCE Chain.cpp PROPERTY COMPILE_DEFINITIONS
             PHIFUZZ_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
