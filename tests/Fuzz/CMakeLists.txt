dihedral_add_program(Fuzzer Images.cpp Main.cpp Models.cpp Readers.h Samples.cpp Scenes.cpp Shaders.cpp)
target_link_libraries(Fuzzer PRIVATE Dihedral::Engine)
target_link_options(Fuzzer PRIVATE -fsanitize=fuzzer)
# Only the library's branches should steer the search, and count as coverage.
target_compile_options(Fuzzer PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
# stb is not fuzzed here, and is a quarter of the build if it is instrumented.
set_source_files_properties("${PROJECT_SOURCE_DIR}/Engine/Images/Stb.cpp" TARGET_DIRECTORY DihedralEngine
    PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")

# Each run starts from the samples alone, so it does not depend on the runs before it.
set(corpus "${CMAKE_CURRENT_BINARY_DIR}/corpus")
add_test(NAME Fuzz.Reset COMMAND "${CMAKE_COMMAND}" -E rm -rf "${corpus}")
set_tests_properties(Fuzz.Reset PROPERTIES FIXTURES_SETUP EmptyCorpus)
foreach(reader obj mtl 3vn mesh gltf scene dds shader)
    configure_file(Dictionaries/${reader}.dict "${PROJECT_BINARY_DIR}/bin/${reader}.dict" COPYONLY)
    add_test(NAME Fuzz.${reader} COMMAND Fuzzer ${reader} "${corpus}/${reader}" -seed=1 -runs=2000)
    set_tests_properties(Fuzz.${reader} PROPERTIES FIXTURES_REQUIRED EmptyCorpus)
endforeach()
