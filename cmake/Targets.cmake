# Compiler flags, and the function that declares a layer of the project.

add_compile_options(-Wall -Wextra $<$<BOOL:${PHIFUZZ_WERROR}>:-Werror>
                    -Wno-missing-designated-field-initializers
                    -ffp-contract=off)
include_directories(${PROJECT_SOURCE_DIR})

find_program(CCACHE ccache)
if(CCACHE)
  # With these settings checkouts share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_DEPEND=1 CCACHE_PCH_EXTSUM=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${CCACHE})
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
  # CMake's default also names the header, by a path that ccache would hash.
  set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE>)
endif()

# A precompiled header holds its own path, so ccache is given a checksum of what
# went into it instead.
function(phifuzz_precompile name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  target_link_libraries(${name} PRIVATE shared_mlir)
  target_precompile_headers(${name} PRIVATE ${ARGN})
  file(CONFIGURE CONTENT "${LLVM_PACKAGE_VERSION} ${ARGN}" OUTPUT
       ${PROJECT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx.pch.sum)
endfunction()

set(llvm_headers <algorithm> <chrono> <functional> <map> <memory> <optional>
  <set> <string> <vector> <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/Support/Error.h>
  <llvm/Support/FormatVariadic.h>)
phifuzz_precompile(precompiled_llvm ${llvm_headers})
phifuzz_precompile(precompiled_mlir ${llvm_headers}
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/GPU/IR/GPUDialect.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/IR/BuiltinOps.h>)

# Lets a target include MLIR's headers, the common ones precompiled.
function(phifuzz_use_mlir target)
  target_link_libraries(${target} PRIVATE shared_mlir)
  target_precompile_headers(${target} REUSE_FROM precompiled_mlir)
endfunction()

# phifuzz_library(NAME [FOLDER dir] [PART glob] [MLIR] [USES libraries...])
# A library of every source under the folder but Main.cpp, and of that part of
# each folder in targets/. It links only what it names, so the linker enforces
# the layers.
function(phifuzz_library name)
  cmake_parse_arguments(arg "MLIR" "FOLDER;PART" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS
       ${CMAKE_CURRENT_SOURCE_DIR}/${arg_FOLDER}/*.cpp)
  if(arg_PART)
    file(GLOB parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/targets/*/${arg_PART})
    list(APPEND sources ${parts})
  endif()
  list(FILTER sources EXCLUDE REGEX "/Main\\.cpp$")
  if(NOT sources)
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${arg_USES})
    return()
  endif()
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${arg_USES})
  if(arg_MLIR)
    phifuzz_use_mlir(${name})
  elseif(arg_USES)
    target_precompile_headers(${name} REUSE_FROM precompiled_llvm)
  endif()
endfunction()
