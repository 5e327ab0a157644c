dihedral_require(fast_float meshoptimizer)
find_package(Threads REQUIRED)

dihedral_sources(DihedralEngine
    PUBLIC ModelFiles.h sModelData.h
    PRIVATE cScanner.cpp Materials.cpp MeshFile.cpp ModelFiles.cpp MtlReading.cpp ObjMeshing.cpp ObjReading.cpp
        ObjWriting.cpp Parallel.cpp sObjBlock.cpp ThreeVn.cpp)
target_link_libraries(DihedralEngine PRIVATE Dihedral::fast_float Dihedral::meshoptimizer ${CMAKE_THREAD_LIBS_INIT})
