add_executable(faulty-opt Main.cpp WrongResults.cpp Crashes.cpp)
target_link_libraries(faulty-opt PRIVATE compile)
phifuzz_use_mlir(faulty-opt)
set_target_properties(faulty-opt PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                      ${CMAKE_CURRENT_BINARY_DIR})

# phifuzz looks for the translator beside the tool.
file(CREATE_LINK ${LLVM_TOOLS_BINARY_DIR}/mlir-translate
     ${CMAKE_CURRENT_BINARY_DIR}/mlir-translate SYMBOLIC)

# Each fault has a case of its name, and gets a link.
file(GLOB cases CONFIGURE_DEPENDS ../cli/cases/second/opt/*.mlir)
foreach(case ${cases})
  cmake_path(GET case STEM fault)
  file(CREATE_LINK faulty-opt ${CMAKE_CURRENT_BINARY_DIR}/faulty-opt-${fault}
       SYMBOLIC)
endforeach()
