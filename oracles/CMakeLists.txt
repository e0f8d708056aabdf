phifuzz_library(machine FOLDER machine USES core job)
phifuzz_library(spirv FOLDER spirv PART instructions/*.cpp
                USES machine job SPIRV-Tools-static)
phifuzz_library(reference FOLDER reference PART semantics/*.cpp MLIR
                USES machine spirv)
phifuzz_library(drivers FOLDER drivers USES spirv bundle)
# Whatever uses drivers starts the runner.
add_dependencies(drivers phifuzz-vulkan)
phifuzz_library(script FOLDER script MLIR USES passes)
phifuzz_library(refinement FOLDER refinement MLIR USES reference drivers script)
# Its results are aggregates whose trailing members are mostly empty.
target_compile_options(refinement PRIVATE -Wno-missing-field-initializers)
phifuzz_library(invariants FOLDER invariants MLIR USES script)
