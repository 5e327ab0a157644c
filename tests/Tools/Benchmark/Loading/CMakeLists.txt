dihedral_add_test_program(LoadingTests LoadingTests.cpp)
target_link_libraries(LoadingTests PRIVATE BenchmarkLoading Catch2::Catch2WithMain)
add_test(NAME BenchmarkLoading COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:LoadingTests>)
