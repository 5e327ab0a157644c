dihedral_sources(DihedralEngine
    PUBLIC cHlslCompiler.h sBlockIdentity.h sPadded.h sShaderPackage.h sShaderRecipe.h
    PRIVATE sShaderPackage.cpp sShaderRecipe.cpp)
if(WIN32)
    dihedral_sources(DihedralEngine PRIVATE cHlslCompiler.win32.cpp)
endif()
