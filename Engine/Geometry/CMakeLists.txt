dihedral_require(meshoptimizer)

dihedral_sources(DihedralEngine
    PUBLIC cPolyhedron.h MeshOperations.h Prism.h sCorner.h Shapes.h sMeshData.h Triangulation.h
    PRIVATE cCornerTable.cpp cEarClipper.cpp cNormalGenerator.cpp cPolyhedron.cpp cPolyhedron.topology.cpp
        LargeArrays.cpp MeshOperations.cpp NormalFitting.cpp Prism.cpp RoundShapes.cpp Shapes.cpp Simplification.cpp
        Triangulation.cpp VertexCache.cpp)
target_link_libraries(DihedralEngine PRIVATE Dihedral::meshoptimizer)
