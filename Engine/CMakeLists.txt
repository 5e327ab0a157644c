dihedral_require(glm xxhash)
find_package(Threads REQUIRED)

dihedral_add_library(Engine)
# A unity file for each folder, so that a program links only the folders that it uses.
set_target_properties(DihedralEngine PROPERTIES UNITY_BUILD_MODE GROUP)
dihedral_sources(DihedralEngine
    PUBLIC cBytes.h cCamera.h Checks.h cOptionalNumber.h cResult.h Files.h Hash.h iArchive.h Log.h Text.h Utf8.h
    PRIVATE cCamera.cpp cInputFile.cpp cResult.cpp cStagedFile.cpp Files.cpp Folders.cpp Hash.cpp Log.cpp Parallel.cpp
        SystemFiles.cpp Text.cpp)
target_link_libraries(DihedralEngine PUBLIC Dihedral::glm PRIVATE Dihedral::xxhash ${CMAKE_THREAD_LIBS_INIT})
if(MSVC)
    # Exceptions pass through stb and meshoptimizer, whose functions are extern "C".
    target_compile_options(DihedralEngine PRIVATE /EHs /EHc-)
endif()
if(WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Drivers map buffers into the process, and 2 GB of addresses run out first. Only a program can ask for more.
    set(flag "$<IF:$<BOOL:${MSVC}>,/LARGEADDRESSAWARE,LINKER:--large-address-aware>")
    target_link_options(DihedralEngine INTERFACE "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${flag}>")
endif()

add_subdirectory(Formats)
add_subdirectory(Geometry)
add_subdirectory(Gltf)
add_subdirectory(Images)
add_subdirectory(Meshes)
add_subdirectory(Scenes)
add_subdirectory(Shaders)
