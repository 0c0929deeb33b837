#include "pipeline/frame.hpp"

#include "host/npy.hpp"

namespace gfx {
namespace {

template <class T>
std::string as_rows_of_words(char kind, const std::vector<T>& rows) {
    return host::encode_npy(kind, 4, {rows.size(), sizeof(T) / 4},
                            {reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(T)});
}

}  // namespace

std::map<std::string, std::string> encode_frame(const Frame& frame) {
    constexpr int version = 1;
    std::map<std::string, std::string> files;
    std::vector<State> states;
    std::vector<std::array<std::uint32_t, 3>> uses;
    for (const Draw& draw : frame.draws) {
        states.push_back(draw.state);
        uses.push_back({static_cast<std::uint32_t>(draw.mesh),
                        static_cast<std::uint32_t>(draw.first_texture),
                        static_cast<std::uint32_t>(draw.second_texture)});
    }
    files["version"] = host::encode_npy(std::vector<std::int32_t>{version});
    files["size"] =
        host::encode_npy(std::vector<std::int32_t>{frame.size.width, frame.size.height});
    files["states"] = as_rows_of_words('u', states);
    files["uses"] = as_rows_of_words('u', uses);
    for (size_t i = 0; i < frame.meshes.size(); ++i) {
        files["mesh_" + std::to_string(i)] = as_rows_of_words('f', frame.meshes[i]);
    }
    for (size_t i = 0; i < frame.textures.size(); ++i) {
        const Texels& texels = frame.textures[i];
        files["texture_" + std::to_string(i)] =
            host::encode_npy(texels.colours, {texels.size.rows(), texels.size.columns(), 4});
    }
    return files;
}

LoadedFrame::LoadedFrame(const clh::Runtime& runtime, const Frame& frame)
    : target_(runtime, frame.size, Format::bytes) {
    std::vector<Vertices> meshes;
    meshes.reserve(frame.meshes.size());
    for (const Mesh& mesh : frame.meshes) meshes.emplace_back(runtime, mesh);
    std::vector<Texture> textures;
    textures.reserve(frame.textures.size());
    for (const Texels& each : frame.textures) {
        textures.push_back({{runtime, each.colours}, each.size, 4});
    }
    for (const Draw& draw : frame.draws) {
        Pass pass{draw.state};
        if (draw.state.texturing != UNTEXTURED) pass.first = textures.at(draw.first_texture);
        if (draw.state.texturing == DEPENDENT) pass.second = textures.at(draw.second_texture);
        passes_.emplace_back(pass, meshes.at(draw.mesh));
    }
}

std::vector<std::int64_t> LoadedFrame::render(Pipeline& pipeline, bool count) const {
    std::vector<std::int64_t> counts;
    pipeline.clear(target_);
    for (const auto& [pass, vertices] : passes_) {
        if (count) pipeline.start_counting(target_);
        pipeline.draw(pass, vertices, target_);
        if (count) counts.push_back(static_cast<std::int64_t>(pipeline.stop_counting()));
    }
    return counts;
}

std::vector<std::uint8_t> read_levels(const clh::Queue& queue, const Target& target,
                                      size_t channels) {
    const std::vector<float> colours = target.colour.read(queue);
    std::vector<std::uint8_t> levels(target.size.pixels() * channels);
    for (size_t i = 0; i < levels.size(); ++i) {
        levels[i] = level_of(colours[i / channels * 4 + i % channels]);
    }
    return levels;
}

}  // namespace gfx
