# A program of its own, since it replaces operator new.
dihedral_add_test_program(FileFaultTests InterruptedWriteTests.cpp LimitTests.cpp OutOfMemoryTests.cpp ResultTests.cpp
    Writers.h)
target_link_libraries(FileFaultTests PRIVATE Catch2::Catch2WithMain FailingAllocations)
add_test(NAME Engine.Faults COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:FileFaultTests>)
