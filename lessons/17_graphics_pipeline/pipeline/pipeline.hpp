// The graphics pipeline. A *pass* sends a stream of primitives through it, all under one state.
#pragma once

#include <cstdint>
#include <map>

#include "pipeline/geometry.hpp"
#include "pipeline/target.hpp"

namespace gfx {

using Vertices = clh::Buffer<Vertex>;

class Pipeline {
public:
    // `group` is the work-group that shades one tile. Any shape gives the same pixels.
    Pipeline(const clh::Runtime& runtime, const clh::Range& group);
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;

    // Compiles the pass's programs, which otherwise happens at its first use.
    void compile(const Pass& pass);

    // Sets every pixel, and its stencil to 0.
    void clear(const Target& target, float4 colour = {}, float depth = 1);

    void draw(const Pass& pass, const Vertices& vertices, const Target& target);

    // Draws one rectangle over the whole target, at the far end of the view, so that every pixel
    // gets one fragment. Of the state, only what follows the vertex stage applies.
    void cover(const Pass& pass, const Target& target);

    // The fragments that pass every test between these two calls. Reading waits for the device.
    void start_counting(const Target& target);
    std::uint64_t stop_counting();

    void copy_red(const Target& target, const clh::Buffer<float>& red);

    // The passes and the events since the last call of take_events().
    std::int64_t passes() const { return passes_; }
    clh::Events take_events();

private:
    clh::Kernel& stage(const std::string& file, const std::string& kernel,
                       const std::string& program);
    clh::Kernel& vertex_stage(const Pass& pass);
    clh::Kernel& fragment_stage(const Pass& pass);
    void draw_batch(const Pass& pass, const Vertices& vertices, size_t first, size_t count,
                    const Target& target);
    void shade_tiles(const Pass& pass, const Target& target);

    Commands commands_;
    clh::Range group_;
    clh::Program fixed_stages_;
    Geometry geometry_;
    std::map<std::string, clh::Kernel> stages_;
    clh::Buffer<ClipVertex> shaded_;
    clh::Buffer<cl_uint> passed_by_tile_;
    size_t counted_tiles_ = 0;  // 0 while nothing is counted
    Texture white_;             // stands in for a texture that a pass does not have
    Vertices rectangle_;
    Size covered_{};  // the size for which the tiles' lists hold that rectangle
    std::int64_t passes_ = 0;
};

}  // namespace gfx
