dihedral_sources(DihedralEngine PUBLIC eFormat.h sImage.h)
