// Draws the frames that a test has saved, each in a folder, and adds the results to that folder.
#include <cstring>
#include <iostream>

#include "host/files.hpp"
#include "host/npy.hpp"
#include "pipeline/frame.hpp"

namespace {

template <class Row>
std::vector<Row> read_rows(const std::string& path) {
    const std::string bytes = host::read_file(path).substr(host::read_npy_header(path).data_offset);
    std::vector<Row> rows(bytes.size() / sizeof(Row));
    std::memcpy(static_cast<void*>(rows.data()), bytes.data(), rows.size() * sizeof(Row));
    return rows;
}

gfx::Frame read_frame(const std::string& folder) {
    const auto path = [&](const char* kind, size_t i) {
        return folder + kind + std::to_string(i) + ".npy";
    };
    gfx::Frame frame{read_rows<gfx::Size>(folder + "size.npy").at(0)};
    for (size_t i = 0; host::file_exists(path("mesh_", i)); ++i) {
        frame.add(read_rows<gfx::Vertex>(path("mesh_", i)));
    }
    for (size_t i = 0; host::file_exists(path("texture_", i)); ++i) {
        const host::Shape shape = host::read_npy_header(path("texture_", i)).shape;
        frame.textures.push_back({{static_cast<int>(shape.at(1)), static_cast<int>(shape.at(0))},
                                  read_rows<float>(path("texture_", i))});
    }
    const auto states = read_rows<gfx::State>(folder + "states.npy");
    const auto uses = read_rows<std::array<std::uint32_t, 3>>(folder + "uses.npy");
    for (size_t i = 0; i < uses.size(); ++i) {
        frame.draws.push_back({states.at(i), uses[i][0], uses[i][1], uses[i][2]});
    }
    return frame;
}

void replay(const clh::Runtime& runtime, gfx::Pipeline& pipeline, const std::string& folder) {
    const gfx::LoadedFrame frame(runtime, read_frame(folder));
    host::write_file(folder + "counts.npy", host::encode_npy(frame.render(pipeline, true)));
    const gfx::Target& target = frame.target();
    const size_t rows = target.size.rows();
    const size_t columns = target.size.columns();
    host::write_file(
        folder + "colour.npy",
        host::encode_npy(gfx::read_levels(runtime.queue, target, 4), {rows, columns, 4}));
    host::write_file(folder + "depth.npy",
                     host::encode_npy(target.depth.read(runtime.queue), {rows, columns}));
    host::write_file(folder + "stencil.npy",
                     host::encode_npy(target.stencil.read(runtime.queue), {rows, columns}));
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const clh::Runtime runtime(clh::select_device());
        gfx::Pipeline pipeline(runtime,
                               runtime.device.is_gpu() ? clh::Range{8, 8} : clh::Range{1, 1});
        for (int i = 1; i < argc; ++i) replay(runtime, pipeline, std::string(argv[i]) + "/");
    } catch (const std::exception& error) {
        std::cerr << error.what() << "\n";
        return 1;
    }
    return 0;
}
