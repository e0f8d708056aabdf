# Finds the packages that scripts/install-packages installs.

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "phifuzz links MLIR 22, not ${LLVM_PACKAGE_VERSION}. "
                      "Test other releases with --mlir-opt.")
endif()
find_package(SPIRV-Tools REQUIRED CONFIG)
if(NOT TARGET SPIRV-Tools-static)
  # conda-forge has only the shared library.
  add_library(SPIRV-Tools-static ALIAS SPIRV-Tools)
endif()
find_package(Vulkan REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(CLI11 REQUIRED CONFIG)
if(PHIFUZZ_BUILD_TESTS)
  find_package(GTest REQUIRED CONFIG)
endif()
if(PHIFUZZ_BUILD_BENCHMARKS)
  find_package(benchmark REQUIRED CONFIG)
endif()

# The shared libraries, so that plugins and phifuzz use one copy of MLIR.
add_library(shared_llvm INTERFACE)
target_include_directories(shared_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(shared_llvm INTERFACE LLVM)

add_library(shared_mlir INTERFACE)
target_include_directories(shared_mlir SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS})
target_link_libraries(shared_mlir INTERFACE MLIR shared_llvm)
