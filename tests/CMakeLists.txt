include(GoogleTest)

# phifuzz_unit_tests(FOLDER [MLIR] USES libraries...)
# One GoogleTest program of every source under unit/FOLDER.
function(phifuzz_unit_tests folder)
  cmake_parse_arguments(arg "MLIR" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  set(target ${folder}-tests)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${arg_USES} GTest::gmock_main)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  if(arg_MLIR)
    phifuzz_use_mlir(${target})
  endif()
  gtest_discover_tests(${target} TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)
endfunction()

phifuzz_unit_tests(core USES core)

phifuzz_unit_tests(machine USES machine)

phifuzz_unit_tests(spirv USES drivers)

phifuzz_unit_tests(drivers USES drivers)

phifuzz_unit_tests(reference MLIR USES refinement compile generators)
target_compile_definitions(reference-tests
                           PRIVATE LLVM_ROOT="${LLVM_INSTALL_PREFIX}")

phifuzz_unit_tests(invariants MLIR USES invariants compile)

phifuzz_unit_tests(generators MLIR USES generators sandbox)

phifuzz_unit_tests(reduce MLIR USES triage)

phifuzz_unit_tests(mutate MLIR USES mutate)

phifuzz_unit_tests(timing USES timing)

phifuzz_unit_tests(external USES compile)

phifuzz_unit_tests(harness MLIR USES report heap)

add_subdirectory(plugins)
add_subdirectory(faulty-opt)
add_subdirectory(mock-gpu)

find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR})
file(GLOB command_tests CONFIGURE_DEPENDS cli/*.test)
foreach(test ${command_tests})
  cmake_path(GET test STEM name)
  add_test(NAME cli.${name}
           COMMAND ${LIT} -v --param build=${PROJECT_BINARY_DIR}
                   --param tools=${LLVM_TOOLS_BINARY_DIR} ${test})
  set_tests_properties(cli.${name} PROPERTIES TIMEOUT 1200
                       SKIP_REGULAR_EXPRESSION "UNSUPPORTED: phifuzz")
endforeach()
