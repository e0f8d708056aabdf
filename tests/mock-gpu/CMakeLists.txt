add_library(mock-gpu MODULE MockGpu.cpp ${PROJECT_SOURCE_DIR}/runner/job/Needs.cpp
            ${PROJECT_SOURCE_DIR}/runner/job/Words.cpp)
target_link_libraries(mock-gpu PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
file(GENERATE OUTPUT mock-gpu.json CONTENT [[
{"file_format_version": "1.0.0",
 "ICD": {"library_path": "$<TARGET_FILE:mock-gpu>", "api_version": "1.3.0"}}
]])
