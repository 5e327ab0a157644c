dihedral_add_test_program(PlatformTests WindowTests.cpp)
target_link_libraries(PlatformTests PRIVATE DesktopSupport Catch2::Catch2WithMain)
add_test(NAME Platform COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:PlatformTests>)
set_tests_properties(Platform PROPERTIES RESOURCE_LOCK display)
