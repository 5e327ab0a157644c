# Everything above the back ends, on a back end that only records. It needs no GPU and no display.
dihedral_add_test_program(RecordedTests RecordingBackend.h RecordingBackend.cpp cRecordedTest.h cRecordedTest.cpp
    BatchingTests.cpp BindingTests.cpp OrderTests.cpp)
target_sources(RecordedTests PRIVATE MeshMemoryTests.cpp PacingTests.cpp RetainedTests.cpp)
dihedral_add_shaders(RecordedTests FILES ../Shaders/Sum.glsl)
target_link_libraries(RecordedTests PRIVATE Dihedral::Graphics Catch2::Catch2WithMain)
add_test(NAME Graphics.Recorded COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:RecordedTests>)
