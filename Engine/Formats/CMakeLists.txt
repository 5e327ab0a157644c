dihedral_require(fast_float meshoptimizer)

dihedral_sources(DihedralEngine
    PUBLIC ModelFiles.h sModelData.h
    PRIVATE cObjBlockCutter.cpp cScanner.cpp Materials.cpp MeshFile.cpp ModelFiles.cpp ModelReading.cpp
        ModelWriting.cpp MtlReading.cpp MtlWriting.cpp NamedFiles.cpp Names.cpp ObjMeshing.cpp ObjReading.cpp
        ObjWriting.cpp sObjBlock.cpp sPipeline.cpp ThreeVn.cpp)
target_link_libraries(DihedralEngine PRIVATE Dihedral::fast_float Dihedral::meshoptimizer)
