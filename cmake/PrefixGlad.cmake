# cmake -DHEADER=gl.h -P PrefixGlad.cmake
# Renames every symbol of the generated loader, so that it cannot clash with a game's own copy of glad.
file(READ "${HEADER}" text)
string(REGEX MATCHALL "\nGLAD_API_CALL [A-Za-z0-9_]+ [A-Za-z0-9_]+" names "${text}")
list(TRANSFORM names REPLACE ".* ([A-Za-z0-9_]+)$" "#define \\1 dihedral_\\1\n")
string(CONCAT text ${names} "${text}")
file(WRITE "${HEADER}" "${text}")
