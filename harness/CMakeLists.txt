find_package(Python3 REQUIRED COMPONENTS Interpreter)
list(GET MLIR_INCLUDE_DIRS 0 mlir_include)
set(reader ${PROJECT_SOURCE_DIR}/scripts/read-definitions)
add_custom_command(OUTPUT Definitions.inc DEPENDS ${reader}
  COMMAND Python3::Interpreter ${reader} ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen
          ${mlir_include} Definitions.inc)
phifuzz_library(definitions FOLDER definitions MLIR USES core)
target_sources(definitions PRIVATE Definitions.inc)
target_include_directories(definitions SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

phifuzz_library(faults FOLDER faults PART Faults.cpp MLIR
                USES core SPIRV-Tools-static)
phifuzz_library(compile FOLDER compile MLIR USES faults script)
# The files, since their CMake targets would bring a second copy of MLIR.
set(test_passes AffineTransformsTestPasses GPUTestPasses LinalgTestPasses
    MathTestPasses MemRefTestPasses NVGPUTestPasses SCFTestPasses
    TensorTestPasses TestConvertToSPIRV TestTransforms VectorTestPasses)
list(TRANSFORM test_passes REPLACE ".+" "${LLVM_LIBRARY_DIR}/libMLIR\\0.a")
if(TARGET MLIRVectorTestPasses)
  target_link_libraries(compile PRIVATE ${test_passes})
  set_property(SOURCE compile/TestPasses.cpp PROPERTY COMPILE_DEFINITIONS
               PHIFUZZ_HAS_TEST_PASSES)
endif()
phifuzz_library(input FOLDER input MLIR USES compile)
phifuzz_library(coverage FOLDER coverage MLIR USES compile)
phifuzz_library(meaning FOLDER meaning MLIR USES compile reference)
phifuzz_library(blame FOLDER blame MLIR USES meaning definitions refinement
                invariants)
phifuzz_library(examine FOLDER examine PART driver/*.cpp MLIR USES blame)
set_property(SOURCE ../targets/llvm/driver/Jit.cpp PROPERTY COMPILE_DEFINITIONS
             PHIFUZZ_LLVM_LIBRARIES="${LLVM_LIBRARY_DIR}")
phifuzz_library(whole FOLDER whole MLIR USES examine input generators)
phifuzz_library(iree FOLDER iree MLIR USES whole)
# As in oracles/refinement, whose aggregates they fill.
foreach(library whole iree)
  target_compile_options(${library} PRIVATE -Wno-missing-field-initializers)
endforeach()
phifuzz_library(sandbox FOLDER sandbox MLIR USES iree coverage)
phifuzz_library(triage FOLDER triage MLIR USES sandbox input)
phifuzz_library(mutate FOLDER mutate MLIR USES triage generators)
phifuzz_library(census FOLDER census MLIR USES sandbox generators)
phifuzz_library(vocabulary FOLDER vocabulary MLIR USES mutate)
phifuzz_library(stages FOLDER stages MLIR USES triage)
phifuzz_library(search FOLDER search USES input census)
phifuzz_library(store FOLDER store USES search triage SQLite::SQLite3)
phifuzz_library(campaign FOLDER campaign USES store)
phifuzz_library(report FOLDER report MLIR USES campaign)
set_property(SOURCE report/export/Export.cpp triage/known/Precedents.cpp
             PROPERTY COMPILE_DEFINITIONS
             PHIFUZZ_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
phifuzz_library(timing FOLDER timing MLIR USES report)
phifuzz_library(cli FOLDER cli USES report vocabulary stages timing CLI11::CLI11)

# These are loaded into other people's programs, so they bring nothing along.
foreach(server fork-server guarded-server)
  add_library(${server} MODULE compile/external/preload/Main.cpp
              ../runner/base/Orphans.cpp ../runner/base/Spawn.cpp)
  set_target_properties(${server} PROPERTIES PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/phifuzz)
  target_compile_options(${server} PRIVATE -fno-exceptions -fno-sanitize=all
                         -ffunction-sections)
  target_link_options(${server} PRIVATE -nostdlib++ -fno-sanitize=all
      LINKER:--gc-sections LINKER:--undefined-version
      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/compile/external/preload/Exports.map)
  add_dependencies(compile ${server})
endforeach()
target_sources(guarded-server PRIVATE heap/Allocator.cpp)
target_compile_options(guarded-server PRIVATE -fno-builtin -DPHIFUZZ_GUARDS_HEAP)

# It replaces `malloc`, so only a program without a sanitizer may link it.
add_library(heap OBJECT heap/Allocator.cpp)
target_compile_options(heap PRIVATE -fno-builtin)

add_executable(phifuzz cli/Main.cpp SanitizerHooks.cpp)
target_link_options(phifuzz PRIVATE "LINKER:--export-dynamic-symbol=__san*cov_*")
target_link_libraries(phifuzz PRIVATE cli heap)
add_dependencies(phifuzz phifuzz-vulkan)
set_property(SOURCE cli/Main.cpp PROPERTY COMPILE_DEFINITIONS
             PHIFUZZ_VERSION="${PROJECT_VERSION}")

# The known bugs stand where an installed program would find them.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/phifuzz)
foreach(folder known unsteady iree)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus/${folder}
       ${PROJECT_BINARY_DIR}/share/phifuzz/${folder} SYMBOLIC)
endforeach()
