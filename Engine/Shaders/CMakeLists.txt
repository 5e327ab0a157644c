dihedral_sources(DihedralEngine PUBLIC sBlockIdentity.h sPadded.h sShaderPackage.h PRIVATE sShaderPackage.cpp)
