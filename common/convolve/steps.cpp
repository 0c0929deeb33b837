#include "convolve/steps.hpp"

#include <cstring>
#include <numeric>

#include "convolve/margin.hpp"

namespace convolution {
namespace {

void require_little_endian(const clh::Device& device) {
    if (clh::device_info<cl_bool>(device, CL_DEVICE_ENDIAN_LITTLE) == CL_TRUE) return;
    throw clh::Unsupported("This step takes words apart as a little-endian device does.");
}

// As bits, since decimal text could round a weight, or take a comma from the locale.
std::string weight_bits(const Job& job) {
    if (!job.has_small_filter()) return "";
    std::string option;
    for (const float weight : job.weights) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &weight, sizeof(bits));
        option += (option.empty() ? " -DWEIGHT_BITS=" : ",") + std::to_string(bits) + "u";
    }
    return option;
}

std::string whole_weights(const Job& job) {
    const FixedPoint fixed = fixed_point(job);
    std::string option = " -DSHIFT=" + std::to_string(fixed.shift) +
                         " -DLOW=" + std::to_string(fixed.low) +
                         " -DHIGH=" + std::to_string(fixed.high) + " -DWHOLE_WEIGHTS=";
    for (const int weight : fixed.weights) option += std::to_string(weight) + ",";
    return option;
}

size_t frame_pixels(const Job& job, int inner_width, int inner_height) {
    return job.out_pixels() - static_cast<size_t>(inner_width) * inner_height;
}

// How the sliding blocks of kernels/convolution/words.cl cover a picture.
struct WordLayout {
    clh::Defines defines;
    cl_int2 blocks;  // across and down
    clh::Range items;
};

// The most that words.cl's slide() gives for any row.
int longest_slide(const Job& job, int columns) {
    const int step = std::gcd(job.out_width, columns);
    return columns - 1 - (anchor(job.filter_width, job.rules.border) + step - 1) % step;
}

WordLayout word_layout(const clh::Device& device, const Job& job, Block size,
                       const clh::Range& group) {
    require_little_endian(device);
    const int columns = size.columns;
    const int in_skew = job.width % columns;
    const int out_skew = job.out_width % columns;
    // After this many rows, both pictures are back at a word boundary.
    const int period = columns / std::gcd(columns, std::gcd(in_skew, out_skew));
    const int rows = clh::round_up(size.rows, period);
    // A row may lag, and slide, by a word less one pixel each.
    const int words = clh::divide_up(2 * (columns - 1) + columns + job.filter_width - 1, columns);

    // If no block reads the picture's last row, a row's last words may run on into the next.
    int across = std::max(0, job.width / columns - words + 1);
    if (across > 0 && job.inner_height() % rows != 0) {
        across = (job.inner_width() - longest_slide(job, columns)) / columns;
    }
    const int down = across > 0 ? job.inner_height() / rows : 0;
    // An item for each block, and at least one for each pixel above and below the blocks.
    const size_t items_across = clh::round_up<size_t>(std::max(across, 1), group[0]);
    const size_t items_down = std::max<size_t>(
        down, clh::divide_up(frame_pixels(job, job.out_width, down * rows), items_across));

    const clh::Defines defines = {{"COLUMNS", columns},
                                  {"ROWS", rows},
                                  {"WORDS", words},
                                  {"IN_SKEW", in_skew},
                                  {"OUT_SKEW", out_skew}};
    return {filter_defines(job, defines), {{across, down}}, {items_across, items_down}};
}

// wide_loads, known_weights, ptx_bytes and estimate differ only in what they compile.
clh::Launches in_words(const clh::Runtime& runtime, const Job& job, const Buffers& buffers,
                       Block size, const clh::Range& group, const std::string& file,
                       const std::string& options) {
    const WordLayout layout = word_layout(runtime.device, job, size, group);
    const clh::Program program =
        clh::build_program(runtime, job.kernel_folder + "/" + file, layout.defines,
                           filter_space(runtime.device, job) + options);
    clh::Kernel kernel(program, "convolve");
    kernel.set_args(job.width, job.height, buffers.in, buffers.filter, job.out_width,
                    job.out_height, buffers.out, layout.blocks);
    return {clh::Launch(kernel, layout.items, group)};
}

}  // namespace

clh::Launches block(const clh::Runtime& runtime, const Job& job, const Buffers& buffers, Block size,
                    const clh::Range& group) {
    const clh::Defines defines =
        filter_defines(job, {{"COLUMNS", size.columns}, {"ROWS", size.rows}});
    const clh::Program program = clh::build_program(runtime, job.kernel_folder + "/block.cl",
                                                    defines, filter_space(runtime.device, job));
    const int across = job.inner_width() / size.columns;
    const int down = job.inner_height() / size.rows;
    clh::Kernel kernel(program, "convolve");
    kernel.set_args(job.width, job.height, buffers.in, buffers.filter, job.out_width,
                    job.out_height, buffers.out, cl_int2{{across, down}});
    const clh::Range items{static_cast<size_t>(across), static_cast<size_t>(down)};
    return with_frame(program, job, buffers, clh::Launch(kernel, items, group),
                      across * size.columns, down * size.rows);
}

clh::Launches wide_loads(const clh::Runtime& runtime, const Job& job, const Buffers& buffers,
                         Block size, const clh::Range& group) {
    return in_words(runtime, job, buffers, size, group, "wide_loads.cl", "");
}

clh::Launches known_weights(const clh::Runtime& runtime, const Job& job, const Buffers& buffers,
                            Block size, const clh::Range& group) {
    return in_words(runtime, job, buffers, size, group, "known_weights.cl", weight_bits(job));
}

clh::Launches ptx_bytes(const clh::Runtime& runtime, const Job& job, const Buffers& buffers,
                        Block size, const clh::Range& group) {
    if (!has_ptx_bytes(runtime.device)) {
        throw clh::Unsupported("This step needs an NVIDIA GPU of compute capability 7.2 or more.");
    }
    return in_words(runtime, job, buffers, size, group, "ptx_bytes.cl", weight_bits(job));
}

clh::Launches estimate(const clh::Runtime& runtime, const Job& job, const Buffers& buffers,
                       Block size, const clh::Range& group) {
    const std::string ptx = has_ptx_bytes(runtime.device) ? "" : " -DWITHOUT_PTX";
    return in_words(runtime, job, buffers, size, group, "estimate.cl",
                    weight_bits(job) + whole_weights(job) + ptx);
}

clh::Launches cpu_vector(const clh::Runtime& runtime, const Job& job, const Buffers& buffers,
                         int rows, const clh::Range& group) {
    require_little_endian(runtime.device);
    const int lanes = float_lanes(runtime.device);
    const clh::Program program =
        clh::build_program(runtime, job.kernel_folder + "/cpu_vector.cl",
                           filter_defines(job, {{"LANES", lanes}, {"ROWS", rows}}),
                           filter_space(runtime.device, job) + weight_bits(job));
    clh::Kernel kernel(program, "convolve");
    kernel.set_args(job.width, job.height, buffers.in, buffers.filter, job.out_width,
                    job.out_height, buffers.out);
    const size_t bands = job.inner_height() / rows;
    const bool block_fits = bands > 0 && job.inner_width() >= 4 * lanes;
    return with_frame(program, job, buffers, clh::Launch(kernel, {bands}, group),
                      block_fits ? job.inner_width() : 0, job.inner_height());
}

clh::Defines filter_defines(const Job& job, clh::Defines more) {
    more.merge(job.rule_defines());
    more["FILTER_WIDTH"] = job.filter_width;
    more["FILTER_HEIGHT"] = job.filter_height;
    more["SMALL_FILTER"] = job.has_small_filter() ? 1 : 0;
    return more;
}

std::string filter_space(const clh::Device& device, const Job& job) {
    const bool fits = clh::bytes_of<float>(job.weights.size()) <= device.constant_bytes / 2;
    return fits ? "-DFILTER_SPACE=constant" : "-DFILTER_SPACE=global";
}

clh::Launches with_frame(const clh::Program& program, const Job& job, const Buffers& buffers,
                         const clh::Launch& inner, int width, int height) {
    clh::Launches launches;
    if (width > 0 && height > 0) launches.push_back(inner);
    const size_t items = frame_pixels(job, width, height);
    if (items == 0) return launches;

    const cl_int2 corner{
        {anchor(job.filter_width, job.rules.border), anchor(job.filter_height, job.rules.border)}};
    clh::Kernel frame(program, "frame");
    frame.set_args(job.width, job.height, buffers.in, buffers.filter, job.out_width, job.out_height,
                   buffers.out, corner, cl_int2{{width, height}});
    launches.push_back({frame, {items}, {std::min<size_t>(128, frame.max_group_size())}});
    return launches;
}

bool has_ptx_bytes(const clh::Device& device) {
    // Its newest instruction, cvt.pack, came with compute capability 7.2.
    constexpr cl_device_info compute_capability_minor = 0x4001;  // from NVIDIA's extension
    const cl_uint major = clh::nvidia_generation(device);
    if (major != 7) return major > 7;
    return clh::device_info<cl_uint>(device, compute_capability_minor) >= 2;
}

int float_lanes(const clh::Device& device) {
    const auto native = clh::device_info<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    if (native >= 16) return 16;
    return native >= 8 ? 8 : 4;
}

}  // namespace convolution
