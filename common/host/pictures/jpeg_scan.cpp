#include "host/pictures/jpeg_scan.hpp"

namespace host::pictures {
namespace {

// The bits of a scan. A byte 0xFF is data if 0 follows it, and otherwise opens a marker.
class ScanBits {
public:
    explicit ScanBits(std::string_view data) : data_(data) {}

    // The next symbol, or -1. Its low four bits count the value bits behind it, which are skipped.
    int next_symbol(const HuffmanTable& table) {
        if (buffered_ < 32) refill();
        const HuffmanTable::Code code = table.find(static_cast<std::uint32_t>(buffer_ >> 48));
        const int bits = code.bits + (code.symbol & 15);
        if (code.bits == 0 || bits > buffered_) return -1;
        buffer_ <<= bits;
        buffered_ -= bits;
        return code.symbol;
    }

    // Steps over the restart marker that must come next. They are numbered 0 to 7, in turn.
    bool restart() {
        refill();
        buffer_ = 0;
        buffered_ = 0;
        if (at(position_) != 0xFF) return false;
        while (at(position_) == 0xFF) ++position_;
        return at(position_++) == 0xD0 + restarts_++ % 8;
    }

private:
    int at(size_t position) const {
        return position < data_.size() ? static_cast<std::uint8_t>(data_[position]) : -1;
    }

    void refill() {
        for (; buffered_ <= 56; buffered_ += 8) {
            const int byte = at(position_);
            if (byte < 0 || (byte == 0xFF && at(position_ + 1) != 0)) return;
            position_ += byte == 0xFF ? 2 : 1;
            buffer_ |= static_cast<std::uint64_t>(byte) << (56 - buffered_);
        }
    }

    std::string_view data_;
    size_t position_ = 0;
    std::uint64_t buffer_ = 0;
    int buffered_ = 0;
    int restarts_ = 0;
};

bool skip_block(ScanBits& bits, const BlockCoding& coding) {
    const int mean = bits.next_symbol(*coding.dc);
    if (mean < 0 || mean > 15) return false;
    if (coding.ac == nullptr) return true;
    constexpr int sixteen_zeros = 0xF0;
    for (int coefficient = 1; coefficient < 64;) {
        const int symbol = bits.next_symbol(*coding.ac);
        if (symbol < 0) return false;
        if (symbol % 16 == 0 && symbol != sixteen_zeros) break;  // the rest is zero
        coefficient += symbol / 16 + 1;                          // some zeros, then a value
    }
    return true;
}

}  // namespace

bool HuffmanTable::define(std::string_view counts, std::string_view symbols) {
    constexpr size_t patterns = 1 << 16;
    codes_.clear();
    size_t next = 0;
    for (std::uint8_t bits = 1; bits <= 16; ++bits) {
        for (int count = static_cast<std::uint8_t>(counts[bits - 1]); count > 0; --count) {
            const Code code{bits, static_cast<std::uint8_t>(symbols[next++])};
            codes_.resize(codes_.size() + (patterns >> bits), code);
            if (codes_.size() > patterns) return false;
        }
    }
    codes_.resize(patterns);
    return symbols.size() <= 256;
}

bool holds_every_block(std::string_view data, const Scan& scan) {
    ScanBits bits(data);
    for (size_t unit = 0; unit < scan.units; ++unit) {
        const bool restarts = scan.restart_interval > 0 && unit % scan.restart_interval == 0;
        if (restarts && unit > 0 && !bits.restart()) return false;
        for (const BlockCoding& coding : scan.unit) {
            if (!skip_block(bits, coding)) return false;
        }
    }
    return true;
}

}  // namespace host::pictures
