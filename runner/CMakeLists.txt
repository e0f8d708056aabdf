phifuzz_library(job FOLDER job)

# Vulkan-Hpp opens the loader at run time, so the program starts without one
# and can say what is missing.
phifuzz_library(vulkan_device FOLDER vulkan)
target_link_libraries(vulkan_device PUBLIC job Vulkan::Headers ${CMAKE_DL_LIBS})

add_executable(phifuzz-vulkan Main.cpp)
target_link_libraries(phifuzz-vulkan PRIVATE vulkan_device)
