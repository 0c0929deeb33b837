// Where a JPEG file's data ends before its picture does, stb invents the rest. The only way to
// tell is to step through the Huffman codes and count the 8x8 blocks.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace host::pictures {

class HuffmanTable {
public:
    struct Code {
        std::uint8_t bits = 0;  // 0 if there is no such code
        std::uint8_t symbol = 0;
    };

    // `counts` says how many of `symbols` have codes of 1, 2, ... 16 bits. False if they cannot.
    bool define(std::string_view counts, std::string_view symbols);

    // The code that these 16 bits begin with.
    Code find(std::uint32_t bits) const { return codes_.empty() ? Code() : codes_[bits]; }

private:
    std::vector<Code> codes_;
};

struct BlockCoding {
    const HuffmanTable* dc;  // for a block's mean
    const HuffmanTable* ac;  // for its other 63 coefficients; null if the scan has none
};

struct Scan {
    std::vector<BlockCoding> unit;  // the blocks that cover one patch of the picture
    size_t units = 0;
    size_t restart_interval = 0;  // units between restart markers; 0 for none
};

bool holds_every_block(std::string_view data, const Scan& scan);

}  // namespace host::pictures
