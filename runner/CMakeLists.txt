# This folder also builds alone, with no LLVM, on a system that is too old for
# the program that comes with a bundle: cmake -S runner -B DIR
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.20)
  project(phifuzz-vulkan LANGUAGES CXX)
  set(CMAKE_CXX_STANDARD 20)
  include_directories(..)
endif()

find_path(VULKAN_HEADERS vulkan/vulkan_raii.hpp REQUIRED)
find_path(SPIRV_HEADERS spirv/unified1/spirv.hpp11 REQUIRED)
find_path(ZLIB_HEADERS zlib.h REQUIRED)
find_library(STATIC_ZLIB NAMES libz.a z REQUIRED)

function(runner_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  target_include_directories(${name} SYSTEM PUBLIC
                             ${VULKAN_HEADERS} ${SPIRV_HEADERS} ${ZLIB_HEADERS})
endfunction()

runner_library(base base)
runner_library(job job)
runner_library(runner_client client base job)
runner_library(bundle bundle runner_client ${STATIC_ZLIB})
# Vulkan-Hpp opens the loader at run time, so the program starts without one
# and can say what is missing.
runner_library(vulkan_device vulkan job ${CMAKE_DL_LIBS})

add_executable(phifuzz-vulkan Main.cpp)
target_link_libraries(phifuzz-vulkan PRIVATE bundle vulkan_device)
# It is copied to machines that have an older libstdc++, or none. A driver that
# loads theirs must not meet the symbols of ours.
target_link_options(phifuzz-vulkan PRIVATE -static-libstdc++
                    LINKER:--exclude-libs,ALL LINKER:--gc-sections)
