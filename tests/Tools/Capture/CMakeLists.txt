# RenderDoc is only available for the native build, and cannot share a process with AddressSanitizer.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    message(STATUS "The RenderDoc tests run in the linux preset")
    return()
endif()

dihedral_add_test_program(CaptureTests CaptureTests.cpp ListTests.cpp)
target_link_libraries(CaptureTests PRIVATE
    Dihedral::Graphics Dihedral::renderdoc ${CMAKE_DL_LIBS} Catch2::Catch2WithMain)
add_dependencies(CaptureTests MyGame)
target_compile_definitions(CaptureTests PRIVATE
    CAPTURE_SCRIPT="${PROJECT_SOURCE_DIR}/Tools/capture" MYGAME="$<TARGET_FILE:MyGame>")
add_test(NAME Capture COMMAND CaptureTests)
set_tests_properties(Capture PROPERTIES LABELS gl RESOURCE_LOCK display)
