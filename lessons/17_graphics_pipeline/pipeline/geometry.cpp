#include "pipeline/geometry.hpp"

namespace gfx {
namespace {

constexpr size_t most_list_entries = size_t{1} << 22;
constexpr size_t most_counters = size_t{1} << 23;

cl_int as_int(size_t count) {
    return static_cast<cl_int>(count);
}

// A GPU needs many runs to keep busy, but each costs a counter for every tile.
size_t most_runs(const clh::Device& device, size_t tiles) {
    const size_t wanted = device.compute_units * (device.is_gpu() ? 16 : 4);
    return std::max<size_t>(1, std::min(wanted, most_counters / tiles));
}

}  // namespace

Geometry::Geometry(Commands& commands, const clh::Program& fixed_stages)
    : commands_(commands),
      assemble_(fixed_stages, "assemble"),
      bin_(fixed_stages, "bin"),
      place_runs_(fixed_stages, "place_runs"),
      sum_spans_(fixed_stages, "sum_spans"),
      scan_spans_(fixed_stages, "scan_spans") {
    // The counting runs take these as arguments before their sizes are known.
    commands_.reserve(triangles, 0);
    commands_.reserve(boxes, 0);
    commands_.reserve(lists, 0);
}

void Geometry::scan(const clh::Buffer<cl_uint>& numbers, size_t count, size_t level) {
    const size_t spans = clh::divide_up<size_t>(count, SPAN);
    clh::Buffer<cl_uint>& sums = sums_.at(level);
    commands_.reserve(sums, spans + 1);
    if (spans > 1) {
        commands_.run(sum_spans_.set_args(as_int(count), numbers, sums), spans);
        scan(sums, spans, level + 1);
    }
    commands_.run(scan_spans_.set_args(as_int(count), numbers, sums), spans);
}

size_t Geometry::scan_and_total(const clh::Buffer<cl_uint>& numbers, size_t count) {
    scan(numbers, count, 0);
    return commands_.read(numbers, count, 1)[0];
}

size_t Geometry::assemble(const clh::Buffer<ClipVertex>& shaded, int primitive, size_t count,
                          Size size) {
    const auto run = [&](cl_int writes) {
        assemble_.set_args(writes, primitive, as_int(count), int2_of(size), shaded, places_,
                           triangles, boxes);
        commands_.run(assemble_, count);
    };
    commands_.reserve(places_, count + 1);
    run(0);
    const size_t total = scan_and_total(places_, count);
    commands_.reserve(triangles, total);
    commands_.reserve(boxes, total);
    run(1);
    return total;
}

bool Geometry::bin(size_t count, Size size) {
    const size_t tiles = tiles_of(size).pixels();
    const size_t per_run = clh::divide_up(count, most_runs(commands_.runtime().device, tiles));
    const size_t runs = clh::divide_up(count, per_run);
    // Runs differ in their work, so each gets a group to itself and waits for no other.
    const auto run = [&](cl_int writes) {
        bin_.set_args(writes, as_int(count), as_int(per_run), int2_of(tiles_of(size)), triangles,
                      boxes, counters_, starts, lists);
        commands_.run(bin_, runs, 1);
    };
    commands_.reserve(counters_, runs * tiles);
    commands_.reserve(starts, tiles + 1);
    commands_.zero(counters_, runs * tiles);
    run(0);
    commands_.run(place_runs_.set_args(as_int(tiles), as_int(runs), counters_, starts), tiles);
    const size_t entries = scan_and_total(starts, tiles);
    if (entries > most_list_entries) return false;
    commands_.reserve(lists, entries);
    run(1);
    return true;
}

}  // namespace gfx
