cmake_minimum_required(VERSION 3.25)
project(phifuzz VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(PHIFUZZ_BUILD_TESTS "Build the tests, which need GoogleTest" ON)
option(PHIFUZZ_BUILD_BENCHMARKS
       "Build the benchmarks, which need Google Benchmark" ON)
option(PHIFUZZ_BUILD_FUZZERS "Build the fuzz targets, which need libFuzzer"
       ${PHIFUZZ_BUILD_TESTS})
option(PHIFUZZ_WERROR "Make the compiler's warnings errors" ON)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(core)
add_subdirectory(passes)
add_subdirectory(generators)
add_subdirectory(runner)
add_subdirectory(oracles)
add_subdirectory(harness)
include(cmake/Package.cmake)

if(PHIFUZZ_BUILD_FUZZERS)
  add_subdirectory(fuzzers)
endif()
if(PHIFUZZ_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(PHIFUZZ_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
