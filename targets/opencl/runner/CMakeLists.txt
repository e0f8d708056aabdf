# The loader is opened at run time, so only the headers are needed here.
find_path(OPENCL_HEADERS CL/cl.h)
if(NOT OPENCL_HEADERS)
  return()
endif()
add_executable(phifuzz-opencl Main.cpp OpenCl.cpp)
target_include_directories(phifuzz-opencl SYSTEM PRIVATE ${OPENCL_HEADERS})
target_link_libraries(phifuzz-opencl PRIVATE job ${CMAKE_DL_LIBS})
# A driver brings its own libstdc++, which must not meet the symbols of ours.
target_link_options(phifuzz-opencl PRIVATE -static-libstdc++
                    LINKER:--exclude-libs,ALL LINKER:--gc-sections)
add_dependencies(drivers phifuzz-opencl)
install(TARGETS phifuzz-opencl DESTINATION bin)
