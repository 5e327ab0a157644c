dihedral_sources(DihedralEngine PUBLIC sBlockIdentity.h sShaderPackage.h)
