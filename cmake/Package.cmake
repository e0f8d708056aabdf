# What `cmake --install` writes, and the Debian package of it. The programs find
# each other and share/phifuzz from their own place, so the tree can be moved.

# MLIR's libraries lie outside the loader's path.
set_target_properties(phifuzz PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS phifuzz phifuzz-vulkan DESTINATION bin)
install(TARGETS fork-server guarded-server DESTINATION lib/phifuzz)
install(PROGRAMS scripts/phifuzz-slurm DESTINATION bin)
install(DIRECTORY corpus/ DESTINATION share/phifuzz)
install(DIRECTORY docs DESTINATION share/doc/phifuzz)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/phifuzz)
install(FILES LICENSE DESTINATION share/doc/phifuzz RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The phifuzz maintainers" CACHE STRING
    "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fuzzer for MLIR's GPU stack")
set(CPACK_PACKAGE_DESCRIPTION
    "phifuzz generates MLIR programs, lowers them to SPIR-V, and compares what
they compute on its interpreter and on Vulkan drivers with what they mean.
For each bug it gives a small case, and the pass and pattern at fault.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps misses the Vulkan loader, which the runner opens at run time,
# and at times LLVM, which it meets through a link.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libllvm22, libvulkan1, mesa-vulkan-drivers | vulkan-icd")
# SwiftShader, and the stock tools that exported tests run.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "chromium-common, mlir-22-tools, llvm-22-tools, spirv-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "slurm-client, gcc, libvulkan-dev")
include(CPack)
