dihedral_sources(DihedralEngine
    PUBLIC sBlockIdentity.h sPadded.h sShaderPackage.h sShaderRecipe.h
    PRIVATE sShaderPackage.cpp sShaderRecipe.cpp)
if(WIN32)
    dihedral_sources(DihedralEngine PUBLIC cHlslCompiler.h PRIVATE cHlslCompiler.win32.cpp)
endif()
