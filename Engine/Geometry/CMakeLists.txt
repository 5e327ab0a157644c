dihedral_sources(DihedralEngine
    PUBLIC sMeshData.h Triangulation.h
    PRIVATE cEarClipper.cpp Triangulation.cpp)
