dihedral_require(bcdec directx_headers stb)

dihedral_sources(DihedralEngine
    PUBLIC Comparison.h eFormat.h Panoramas.h sImage.h
    PRIVATE BlockCompression.cpp BlockDecompression.cpp cMipChain.cpp Codecs.h Comparison.cpp cStbHeap.cpp Dds.cpp
        eFormat.cpp ImageFiles.cpp Maps.cpp Panoramas.cpp Pixels.cpp sImage.cpp Stb.cpp StbGaps.cpp)
target_link_libraries(DihedralEngine PRIVATE Dihedral::bcdec Dihedral::directx_headers Dihedral::stb)

# stb's macros and static functions would leak into the other files of a batch.
set_source_files_properties(Stb.cpp TARGET_DIRECTORY DihedralEngine PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
