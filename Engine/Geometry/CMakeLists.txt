dihedral_sources(DihedralEngine PUBLIC sMeshData.h)
