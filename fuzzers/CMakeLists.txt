set(PHIFUZZ_FUZZING_ENGINE -fsanitize=fuzzer CACHE STRING
    "What links a fuzz target with libFuzzer")
set(PHIFUZZ_SANITIZER_FLAGS "" CACHE STRING
    "Compiler flags for the code that the fuzz targets test")
separate_arguments(engine UNIX_COMMAND "${PHIFUZZ_FUZZING_ENGINE}")
separate_arguments(sanitizer_flags UNIX_COMMAND "${PHIFUZZ_SANITIZER_FLAGS}")

phifuzz_library(fuzzing FOLDER support MLIR USES report mutate)

file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus/seeds
     ${PROJECT_BINARY_DIR}/share/phifuzz/seeds SYMBOLIC)

add_custom_target(fuzzers)

# phifuzz_fuzzer(NAME sources...) declares the program fuzz-NAME.
function(phifuzz_fuzzer name)
  add_executable(fuzz-${name} ${ARGN})
  target_link_libraries(fuzz-${name} PRIVATE fuzzing shared_mlir ${engine})
  add_dependencies(fuzzers fuzz-${name})
endfunction()

phifuzz_fuzzer(deserializer Deserializer.cpp BinaryMutator.cpp)
phifuzz_fuzzer(case-parser CaseParser.cpp)
phifuzz_fuzzer(spirv-machine SpirvMachine.cpp BinaryMutator.cpp)

add_library(generator_fuzzer OBJECT Generator.cpp)
target_link_libraries(generator_fuzzer PRIVATE fuzzing)
target_precompile_headers(generator_fuzzer REUSE_FROM precompiled_llvm)
foreach(generator kernel cfg loops blocks async mapping openacc verifiers
                  vectors tensors schedule tosa forms mutate
                  matrices llvm nvvm mma rocdl opencl)
  set(name ${CMAKE_CURRENT_BINARY_DIR}/${generator}.cpp)
  file(CONFIGURE OUTPUT ${name} CONTENT
       "const char *generatorName() { return \"${generator}\"; }\n")
  phifuzz_fuzzer(${generator} ${name} $<TARGET_OBJECTS:generator_fuzzer>)
endforeach()

if(NOT sanitizer_flags)
  return()
endif()

# Only the parsers and the machine are instrumented. Code that builds IR cannot
# be: MLIR's inline allocators would poison memory that the packaged library
# then uses without unpoisoning it.
list(APPEND sanitizer_flags -UNDEBUG -D_GLIBCXX_ASSERTIONS)
phifuzz_precompile(precompiled_sanitized ${llvm_headers})
target_compile_options(precompiled_sanitized PRIVATE ${sanitizer_flags})
foreach(target core machine spirv input fuzz-case-parser fuzz-spirv-machine)
  target_compile_options(${target} PRIVATE ${sanitizer_flags})
  target_precompile_headers(${target} REUSE_FROM precompiled_sanitized)
endforeach()
target_link_options(core INTERFACE ${sanitizer_flags})
target_link_options(job INTERFACE ${sanitizer_flags})

# These read their input too, in libraries that otherwise do not.
set_source_files_properties(
  ${PROJECT_SOURCE_DIR}/oracles/refinement/Directives.cpp
  ${PROJECT_SOURCE_DIR}/runner/job/Words.cpp
  TARGET_DIRECTORY refinement job
  PROPERTIES COMPILE_OPTIONS "${sanitizer_flags}" SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(support/Engine.cpp PROPERTIES
                            COMPILE_DEFINITIONS PHIFUZZ_INSTRUMENTED)
