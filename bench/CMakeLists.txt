add_executable(reduction-bench Reduction.cpp)
target_link_libraries(reduction-bench PRIVATE campaign benchmark::benchmark_main)
