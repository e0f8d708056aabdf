add_library(test-plugin MODULE Plugin.cpp)
target_link_libraries(test-plugin PRIVATE shared_mlir)
