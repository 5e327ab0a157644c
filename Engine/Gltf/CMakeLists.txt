dihedral_require(cgltf fast_float meshoptimizer)

dihedral_sources(DihedralEngine
    PRIVATE cAccessor.cpp cAttributes.cpp Cgltf.cpp Clips.cpp cSource.cpp Draco.cpp Gltf.cpp JsonFaults.cpp Meshopt.cpp
        Motions.cpp Nodes.cpp PbrMaterials.cpp Primitives.cpp)
target_link_libraries(DihedralEngine PRIVATE Dihedral::cgltf Dihedral::fast_float Dihedral::meshoptimizer)

# cgltf's macros and static functions would leak into the other files of a batch.
set_source_files_properties(Cgltf.cpp TARGET_DIRECTORY DihedralEngine PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(DIHEDRAL_DRACO)
    dihedral_require(draco)
    target_compile_definitions(DihedralEngine PRIVATE DIHEDRAL_DRACO)
    if(TARGET DihedralDraco)
        # The installed package is then the same with and without it, so configurations that differ can share one.
        target_sources(DihedralEngine PRIVATE $<TARGET_OBJECTS:DihedralDraco>)
        target_include_directories(DihedralEngine SYSTEM PRIVATE
            $<TARGET_PROPERTY:Dihedral_draco,INTERFACE_INCLUDE_DIRECTORIES>)
    else()
        target_link_libraries(DihedralEngine PRIVATE Dihedral::draco)
    endif()
endif()
