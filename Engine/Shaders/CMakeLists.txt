dihedral_sources(DihedralEngine
    PUBLIC sBlockIdentity.h sPadded.h sShaderPackage.h sShaderRecipe.h
    PRIVATE sShaderPackage.cpp sShaderRecipe.cpp)
