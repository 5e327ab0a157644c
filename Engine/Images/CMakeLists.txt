dihedral_require(directx_headers)

dihedral_sources(DihedralEngine PUBLIC eFormat.h sImage.h PRIVATE eFormat.cpp sImage.cpp)
target_link_libraries(DihedralEngine PRIVATE Dihedral::directx_headers)
