dihedral_add_test_program(PlatformTests ClipboardTests.cpp GamepadTests.cpp MonitorTests.cpp WindowTests.cpp)
target_link_libraries(PlatformTests PRIVATE DesktopSupport Catch2::Catch2WithMain)
target_compile_definitions(PlatformTests PRIVATE DIHEDRAL_TEST_PROGRAM="$<TARGET_FILE_NAME:PlatformTests>")
add_test(NAME Platform COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:PlatformTests>)
set_tests_properties(Platform PROPERTIES RESOURCE_LOCK display)

get_target_property(glfw_kind glfw TYPE)
if(NOT WIN32)
    find_package(X11 REQUIRED)
    target_link_libraries(PlatformTests PRIVATE X11::X11 X11::Xrandr)
    add_test(NAME Platform.Monitors
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/own-display.sh" $<TARGET_FILE:PlatformTests> [changes-monitors])
elseif(glfw_kind STREQUAL "STATIC_LIBRARY")
    # It gives GLFW its pads through the program's own imports, which a DLL does not use.
    target_sources(PlatformTests PRIVATE XInputTests.cpp)
    target_link_libraries(PlatformTests PRIVATE Direct3DPatching)
endif()
# The systems' macros must not reach the other files.
set_source_files_properties(MonitorTests.cpp XInputTests.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
