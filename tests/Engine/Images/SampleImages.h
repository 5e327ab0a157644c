#pragma once

#include "Packing.h"

#include <Dihedral/Engine/Text.h>

#include <algorithm>

namespace dihedral::tests {

inline std::string PackBig(std::size_t value) {
    std::string bytes = PackLittle(4, {static_cast<std::uint32_t>(value)});
    std::reverse(bytes.begin(), bytes.end());
    return bytes;
}

// Checksums are left at zero, which the decoder accepts.
inline std::string PngChunk(const std::string& type, const std::string& data) {
    return PackBig(data.size()) + type + data + PackBig(0);
}

inline std::string GreyPngHeader(std::uint32_t width, std::uint32_t height, std::uint32_t bits) {
    return "\x89PNG\r\n\x1A\n" + PngChunk("IHDR", PackBig(width) + PackBig(height) + PackBytes({bits, 0, 0, 0, 0}));
}

inline std::string GreyPng(std::uint32_t width, std::uint32_t height, std::uint32_t bits, const std::string& rows) {
    const auto size = static_cast<std::uint32_t>(rows.size());
    const std::string stored = PackBytes({0x78, 1, 1}) + PackLittle(2, {size, ~size}) + rows + PackBig(0);
    return GreyPngHeader(width, height, bits) + PngChunk("IDAT", stored) + PngChunk("IEND", "");
}

inline std::string TgaFile(std::uint32_t type, std::uint32_t width, std::uint32_t height, const std::string& pixels) {
    return PackBytes({0, 0, type}) + std::string(9, '\0') + PackLittle(2, {width, height, 24}) + pixels;
}

inline std::string BmpFile(std::uint32_t width, std::int32_t height, const std::string& pixels) {
    return "BM" + PackLittle(4, {0, 0, 54, 40, width, static_cast<std::uint32_t>(height), 1 | 24 << 16}) +
           std::string(24, '\0') + pixels;
}

inline std::string HdrFile(std::uint32_t width, std::uint32_t height, const std::string& pixels) {
    return Concat("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ", height, " +X ", width, '\n', pixels);
}

inline std::string RunLengthHdr() {
    return HdrFile(8, 1, PackBytes({2, 2, 0, 8, 136, 128, 136, 64, 136, 32, 136, 131}));
}

// One pixel wide: red above blue.
inline std::string RedAboveBlueGif() {
    return "GIF89a" + PackLittle(2, {1, 2}) + PackBytes({0x80, 0, 0, 255, 0, 0, 0, 0, 255, ','}) +
           PackLittle(2, {0, 0, 1, 2}) + PackBytes({0, 2, 2, 0x44, 0x0A, 0});
}

// One grey block. Each Huffman table has a single one-bit code: a DC step of 4 bits, and the end of the block.
inline std::string GreyJpeg(std::uint32_t width) {
    const std::string size = PackBig(width).substr(2);
    const std::string oneCode = PackBytes({1}) + std::string(15, '\0');
    return PackBytes({0xFF, 0xD8, 0xFF, 0xDB, 0, 67, 0}) + std::string(64, '\x10') + PackBytes({0xFF, 0xC0, 0, 11, 8}) +
           size + size + PackBytes({1, 1, 0x11, 0, 0xFF, 0xC4, 0, 38, 0}) + oneCode + PackBytes({4, 0x10}) + oneCode +
           PackBytes({0, 0xFF, 0xDA, 0, 8, 1, 1, 0, 0, 63, 0, 0b0'1010'0'11, 0xFF, 0xD9});
}

} // namespace dihedral::tests
