// A JPEG file is a list of segments, each opened by a marker. They are walked once before stb
// decodes them: for the size, for the orientation, and to see that nothing is missing.
#include <algorithm>

#include "host/pictures/exif.hpp"
#include "host/pictures/formats.hpp"
#include "host/pictures/jpeg_scan.hpp"
#include "host/pictures/stb.hpp"

namespace host::pictures {
namespace {

enum Marker : std::uint8_t {
    baseline_frame = 0xC0,
    progressive_frame = 0xC2,
    huffman_tables = 0xC4,
    last_frame_kind = 0xCF,
    end_of_image = 0xD9,
    start_of_scan = 0xDA,
    restart_interval = 0xDD,
    exif_segment = 0xE1,
};

// Brightness, or one of the colours. Each unit of the picture has `across` x `down` blocks of it.
struct Component {
    std::uint8_t id;
    size_t across;
    size_t down;
    bool scanned;
};

// Everything up to the next marker. 0xFF 0x00 and the restart markers belong to a scan's data.
std::string_view take_until_marker(Cursor& file) {
    const std::string_view rest = file.rest();
    for (size_t at = rest.find('\xFF'); at < rest.size() - 1; at = rest.find('\xFF', at + 1)) {
        const auto code = static_cast<std::uint8_t>(rest[at + 1]);
        if (code != 0 && code != 0xFF && (code < 0xD0 || code > 0xD7)) return file.take(at);
    }
    return file.take(rest.size());
}

class JpegSurvey {
public:
    explicit JpegSurvey(Cursor& file) : file_(file) {
        file.take(2);  // the signature
        for (std::uint8_t marker = next_marker(); marker != end_of_image; marker = next_marker()) {
            const std::uint32_t length = file.big_endian(2);
            if (length < 2) file.damaged("a segment has no length");
            Cursor segment(file.take(length - 2), file.name());
            const std::string_view data = marker == start_of_scan ? take_until_marker(file) : "";
            file.require(2);
            try {
                read_segment(marker, segment, data);
            } catch (const CutShort&) {
                file.damaged("a segment is too short for its contents");
            }
        }
        if (components_.empty()) file.damaged("it holds no picture");
        for (const Component& component : components_) {
            if (!component.scanned) file.too_few_pixels(width_, height_);
        }
    }

    int orientation() const { return std::max(orientation_, 1); }

private:
    std::uint8_t next_marker() {
        take_until_marker(file_);
        return static_cast<std::uint8_t>(file_.big_endian(2));
    }

    void read_segment(std::uint8_t marker, Cursor& segment, std::string_view data) {
        if (marker == huffman_tables) {
            while (!segment.rest().empty()) read_table(segment);
        } else if (marker >= baseline_frame && marker <= last_frame_kind) {
            read_frame(marker, segment);
        } else if (marker == restart_interval) {
            restart_interval_ = segment.big_endian(2);
        } else if (marker == start_of_scan) {
            check_scan(segment, data);
        } else if (marker == exif_segment && orientation_ == 0) {
            if (starts_with(segment.all(), "Exif")) orientation_ = exif_orientation(segment.all());
        }
    }

    HuffmanTable& table(bool ac, unsigned number) {
        if (number > 3) file_.damaged("it names a Huffman table that cannot exist");
        return tables_[ac ? 1 : 0][number];
    }

    void read_table(Cursor& segment) {
        const std::uint8_t which = segment.byte();
        const std::string_view counts = segment.take(16);
        size_t symbols = 0;
        for (const char count : counts) symbols += static_cast<std::uint8_t>(count);
        if (!table(which >= 16, which % 16).define(counts, segment.take(symbols))) {
            file_.damaged("a Huffman table has too many codes");
        }
    }

    void read_frame(std::uint8_t marker, Cursor& segment) {
        if (marker > progressive_frame || segment.byte() != 8) {
            file_.unsupported("a rare kind of JPEG (12-bit, lossless or arithmetic-coded)");
        }
        if (!components_.empty()) file_.damaged("it has two headers");
        progressive_ = marker == progressive_frame;
        height_ = segment.big_endian(2);
        width_ = segment.big_endian(2);
        require_image_size(width_, height_, file_.name());
        for (int count = segment.byte(); count > 0; --count) {
            const std::uint8_t id = segment.byte();
            const size_t blocks = segment.byte();
            segment.byte();  // its quantisation table
            components_.push_back({id, blocks / 16, blocks % 16, false});
            most_across_ = std::max(most_across_, blocks / 16);
            most_down_ = std::max(most_down_, blocks % 16);
        }
        for (const Component& component : components_) {
            if (component.across == 0 || most_across_ % component.across != 0 ||
                component.down == 0 || most_down_ % component.down != 0) {
                file_.unsupported("a JPEG whose colours are sampled at an uneven rate");
            }
        }
    }

    Component& component_with(std::uint8_t id) {
        for (Component& component : components_) {
            if (component.id == id) return component;
        }
        file_.damaged("a scan names a colour that the header does not");
    }

    // How many patches cover the picture, if a unit is cut into `across` x `down` of them.
    size_t count_patches(size_t across, size_t down) const {
        return ((width_ * across - 1) / (8 * most_across_) + 1) *
               ((height_ * down - 1) / (8 * most_down_) + 1);
    }

    void check_scan(Cursor& segment, std::string_view data) {
        const size_t count = segment.byte();
        if (count < 1 || count > 4) file_.damaged("a scan does not have 1 to 4 colours");
        Cursor members(segment.take(2 * count), file_.name());
        const std::uint8_t first_coefficient = segment.byte();
        segment.byte();  // the last one
        const bool refines = segment.byte() >= 16;
        // The later scans of a progressive file only sharpen blocks that are already there.
        if (progressive_ && (first_coefficient > 0 || refines)) return;

        Scan scan;
        scan.restart_interval = restart_interval_;
        for (size_t i = 0; i < count; ++i) {
            Component& component = component_with(members.byte());
            component.scanned = true;
            const std::uint8_t tables = members.byte();
            const BlockCoding coding{&table(false, tables / 16),
                                     progressive_ ? nullptr : &table(true, tables % 16)};
            // A scan of one component goes block by block, and not in units.
            const size_t blocks = count == 1 ? 1 : component.across * component.down;
            scan.unit.resize(scan.unit.size() + blocks, coding);
            scan.units =
                count == 1 ? count_patches(component.across, component.down) : count_patches(1, 1);
        }
        if (!holds_every_block(data, scan)) file_.too_few_pixels(width_, height_);
    }

    Cursor& file_;
    size_t width_ = 0;
    size_t height_ = 0;
    bool progressive_ = false;
    std::vector<Component> components_;
    size_t most_across_ = 1;
    size_t most_down_ = 1;
    HuffmanTable tables_[2][4];
    size_t restart_interval_ = 0;
    int orientation_ = 0;  // until EXIF data is found
};

}  // namespace

Image decode_jpeg(Cursor file, size_t channels) {
    const int orientation = JpegSurvey(file).orientation();
    return turn_upright(decode_with_stb(file, channels), orientation);
}

}  // namespace host::pictures
