dihedral_sources(DihedralEngine
    PUBLIC cMeshBuilder.h sMeshDescriptor.h sVertexLayout.h
    PRIVATE cMeshBuilder.cpp sVertexLayout.cpp)
