dihedral_sources(DihedralEngine
    PUBLIC cMeshBuilder.h cMeshJoiner.h sMeshDescriptor.h sVertexLayout.h
    PRIVATE cMeshBuilder.cpp cMeshJoiner.cpp sVertexLayout.cpp)
