// The framework of lesson 16, used as a library with kernels that the lesson does not have.
#include "portable/portable.hpp"

#include "core/support.hpp"
#include "host/compare.hpp"
#include "host/random.hpp"

namespace portable {
namespace {

using Floats = std::vector<float>;

const Device& gpu() {
    static const auto* const device = new Device(support::runtime());
    return *device;
}

// The scalar one comes first. The work-group's shape is odd on purpose.
const std::vector<BackendPointer>& backends() {
    static const auto* const all = [] {
        const BackendPointer opencl = opencl_backend(gpu(), Bits::identical, {7, 3});
        return new std::vector{scalar_backend(), simd_backend(), opencl,
                               mixed_backend(simd_backend(), opencl, 0.37)};
    }();
    return *all;
}

Image noise(const Description& description) {
    return {description, host::random_floats(description.count(), 1, 0)};
}

bool same(const Floats& a, const Floats& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), host::same_bits<float>);
}

// Runs on copies of the images. Returns what the scalar back end left in them, and its results.
template <class K>
std::vector<Floats> everywhere(const K& kernel, const std::vector<Image>& images,
                               const std::optional<Bounds>& region = std::nullopt) {
    std::vector<Floats> first;
    for (size_t b = 0; b < backends().size(); ++b) {
        std::vector<Image> there;
        for (const Image& image : images) {
            copy(image, there.emplace_back(image.description(), backends()[b]->device()));
        }
        std::vector<Floats> all = iterate(*backends()[b], kernel, there, region).results;
        for (size_t i = 0; i < there.size(); ++i) all[i] = there[i].values();
        if (b == 0) first = all;
        for (size_t i = 0; i < all.size(); ++i) {
            EXPECT_TRUE(same(all[i], first[i])) << "back end " << b << ", slot " << i;
        }
    }
    return first;
}

struct Functions : Kernel {
    Functions() : Kernel("functions", Kind::computation, Granularity::pixel) {}
    Input pair = input("pair");
    Output built = output("built");
    Output basic = output("basic");

    template <class At>
    void run(At& at) const {
        const auto a = at.read(pair[0]), b = at.read(pair[1]);
        at.write(built[0], exp(a));
        at.write(built[1], log(a));
        at.write(built[2], pow(a, b));
        at.write(built[3], select((a != b || a >= 2.0f) && !(b <= a), -(-a), a - (b - a * b)));
        at.write(basic[0], a / b);
        at.write(basic[1], sqrt(a));
        at.write(basic[2], floor(a));
        at.write(basic[3], min(a, b) * max(abs(a), b));
    }
};

std::vector<Floats> functions_of(const Floats& pairs) {
    const Bounds row{0, 0, 1, static_cast<int>(pairs.size() / 2)};
    return everywhere(Functions(), {{{row, 2}, pairs}, Image({row, 4}), Image({row, 4})});
}

TEST(PortableMaths, SpecialValuesAgreeAndAreRight) {
    const Floats specials = {0.0f,  -0.0f, 1,     -1,       -0.5f,     1e-45f,      1e-39f,
                             88.7f, -103,  3e38f, infinity, -infinity, not_a_number};
    Floats pairs;
    for (const float a : specials) {
        for (const float b : specials) pairs.insert(pairs.end(), {a, b});
    }
    const auto out = functions_of(pairs);
    for (size_t i = 0; i < pairs.size() / 2; ++i) {
        const float a = pairs[2 * i], b = pairs[2 * i + 1];
        const auto expect = [&](float actual, float expected) {
            if (!std::isnan(expected))
                return [&] { EXPECT_FLOAT_EQ(actual, expected) << a << " " << b; }();
            EXPECT_TRUE(host::same_bits(actual, not_a_number)) << a << " " << b;
        };
        expect(out[1][4 * i], std::exp(a));
        expect(out[1][4 * i + 1], std::log(a));
        if (a == 0 && !std::signbit(a)) expect(out[1][4 * i + 2], std::pow(a, b));
        expect(out[2][4 * i], a / b);
    }
}

TEST(PortableMaths, ExpAndLogAreWithinThreeUnitsInTheLastPlace) {
    Floats pairs;
    for (const float r : host::random_floats(4000, 2, 0)) {
        pairs.insert(pairs.end(), {r * 96 - 8, r, std::exp2(r * 138 - 11), r, 1 + r / 2, r});
    }
    const Floats out = functions_of(pairs)[1];
    const auto units = [](float actual, double exact) {
        return std::abs(actual - exact) / std::exp2(std::max(std::logb(exact), -126.0) - 23);
    };
    double worst = 0;
    for (size_t i = 0; i < pairs.size() / 2; ++i) {
        const double a = pairs[2 * i];
        const double error =
            i % 3 == 0 ? units(out[4 * i], std::exp(a)) : units(out[4 * i + 1], std::log(a));
        if (!(error <= worst)) worst = error;
        ASSERT_LE(worst, 3) << a;
    }
}

// Reads at (dx, dy), whatever it has declared.
struct Shift : Kernel {
    Shift(const Access& access, Edge edge)
        : Kernel("shift", Kind::computation, Granularity::component),
          source(input("source", access, edge, -7)) {}
    IntParameter dx = parameter("dx", 2);
    IntParameter dy = parameter("dy", -1);
    Input source;
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        if (uses()[0].access.pattern == Pattern::random) {
            at.write(target,
                     at.read_at(source, at.x() + at.real(at[dx]), at.y() + at.real(at[dy])));
        } else {
            at.write(target, at.read(source, at[dx], at[dy]));
        }
    }
};

const Access lopsided = range_2d(1, -1, 2, 0);

TEST(Portable, EdgesOriginsAndRegions) {
    const Image source = noise({{-150, 3, 140, 75}, 2}), target = noise({{-160, -2, 150, 80}, 2});
    for (const Access& access : {lopsided, random_access()}) {
        for (const Edge edge : {Edge::clamped, Edge::constant, Edge::none}) {
            const Bounds region =
                edge == Edge::none ? Bounds{-151, 4, 138, 75} : Bounds{-157, -1, 149, 79};
            const Image expected(target.description(), target.values());
            const Bounds& all = source.bounds();
            for (int i = 0; i < region.width() * region.height() * 2; ++i) {
                const int c = i % 2, x = region.left + i / 2 % region.width(),
                          y = region.top + i / 2 / region.width();
                const int from =
                    source.description().index(all.clamp_x(x + 2), all.clamp_y(y - 1), c);
                const bool outside = edge == Edge::constant && !all.contains(x + 2, y - 1);
                expected.store(expected.description().index(x, y, c),
                               outside ? -7 : source.load(from));
            }
            EXPECT_TRUE(same(everywhere(Shift(access, edge), {source, target}, region)[1],
                             expected.values()));
        }
    }
}

TEST(Portable, MixedUploadsOnlyItsShareAndTheHalo) {
    const Description description{{0, 0, 50, 100}, 2};
    const Report report =
        iterate(*backends()[3], Shift(lopsided, Edge::clamped),
                {noise(description), Image(description)}, Bounds{10, 10, 30, 100});
    EXPECT_EQ(report.uploaded_bytes, (20 + 1) * (33 + 1) * 2 * sizeof(float));
}

// As a rolling kernel it writes running sums, and as a reduction it reports the last.
struct Sums : Kernel {
    explicit Sums(Kind kind, Axis along = Axis::y)
        : Kernel("sums", kind, Granularity::pixel, along),
          slot(kind == Kind::reduction ? result("total", Merge::sum).slot : output("target").slot) {
    }
    Input source = input("source");
    int slot;

    template <class At>
    void run(At& at) const {
        auto sum = at.variable("kernel", 0.0f);  // a word of OpenCL C
        at.roll([&] {
            const typename At::Float before = sum;
            sum += at.read(source[0]) + at.x() - at.y();
            if (kind() != Kind::reduction) at.write(Output{slot}[0], before);
        });
        if (kind() == Kind::reduction) at.report(Result{slot}, sum);
    }
};

TEST(Portable, RollsFromTheStartOfTheRegionAndReducesInOneOrder) {
    const Description description{{-3, -9, 140, 291}, 1};
    const Image source = noise(description);
    const Bounds region{-1, -4, 137, 290};
    const auto term = [&](int x, int y) {
        return double{source.load(description.index(x, y, 0))} + x - y;
    };
    double row = 0, column = 0, all = 0;
    for (int y = region.top; y < region.bottom; ++y) {
        for (int x = region.left; x < region.right; ++x) {
            all += term(x, y);
            row += y == 200 && x < 100 ? term(x, y) : 0;
            column += x == 100 && y < 200 ? term(x, y) : 0;
        }
    }
    const auto rolled = [&](Axis axis) {
        return everywhere(Sums(Kind::rolling, axis), {source, Image(description)},
                          region)[1][description.index(100, 200, 0)];
    };
    EXPECT_NEAR(rolled(Axis::x), row, 0.02);
    EXPECT_NEAR(rolled(Axis::y), column, 0.02);
    EXPECT_NEAR(everywhere(Sums(Kind::reduction), {source}, region)[1].at(0), all, 2);
}

TEST(Portable, AStrayOffsetIsRefusedOnEveryBackEnd) {
    const Description description{{0, 0, 4, 4}};
    for (const BackendPointer& backend : backends()) {
        const Image a(description, backend->device()), b(description, backend->device());
        EXPECT_REFUSED(Error,
                       iterate(*backend, Shift(range_1d(Axis::x, -2, 2), Edge::clamped), {a, b}),
                       "reads 'source' at the offset (2, -1), but declares only (-2, 0) to (2, 0)");
    }
}

TEST(Portable, MisuseIsExplained) {
    Backend& scalar = *backends()[0];
    const Bounds bounds{0, 0, 4, 4};
    const Image a({bounds, 2}), b({bounds, 2}), grey({bounds, 1});
    Shift shift(lopsided, Edge::clamped);
    EXPECT_REFUSED(Error, iterate(scalar, Shift(random_access(), Edge::none), {a, b}),
                   "at (2, -1), outside");
    EXPECT_REFUSED(Error, iterate(scalar, Shift(lopsided, Edge::none), {a, b}),
                   "needs 5x5 at (1, -1)");
    EXPECT_REFUSED(Error, iterate(scalar, shift, {a, b}, Bounds{0, 0, 5, 4}), "of 'target'");
    EXPECT_REFUSED(Error, iterate(scalar, shift, {a, b}, Bounds{}), "is empty");
    EXPECT_REFUSED(Error, iterate(scalar, shift, {a}), "takes 2 images (source, target), not 1");
    EXPECT_REFUSED(Error, iterate(scalar, shift, {a, a}), "the same image");
    EXPECT_REFUSED(Error, iterate(scalar, shift, {grey, b}), "need 2 components");
    EXPECT_REFUSED(Error, iterate(scalar, shift, {a.on(gpu()), b}), "needs it on the CPU");
    EXPECT_REFUSED(Error, iterate(scalar, Functions(), {grey, a, b}), "component 1 of 'pair'");
    EXPECT_REFUSED(Error, iterate(scalar, Sums(Kind::rolling), {a, b}), "never writes component 1");
    EXPECT_REFUSED(Error, iterate(scalar, Sums(Kind::computation), {a, grey}), "cannot roll");
    EXPECT_REFUSED(Error, shift.set("dx", 0.5f), "whole number");
    EXPECT_REFUSED(Error, shift.set("dz", 1), "Unknown parameter 'dz'");
    EXPECT_REFUSED(Error, Image({bounds, 5}), "1 to 4 components");
    EXPECT_REFUSED(Error, Image({{0, 0, 50000, 50000}, 1}), "fewer than 2^31");
}

TEST(Portable, CopiesNeedMatchingDescriptions) {
    const Description bytes{{-2, 5, 7, 8}, 3, PixelType::uint8};
    const Image first = noise(bytes);
    const Device other{clh::Runtime(gpu().runtime().device)};
    EXPECT_EQ(first.on(gpu()).on(other).values(), first.values());
    EXPECT_REFUSED(Error, copy(first, Image({bytes.bounds, 3}, gpu())), "pixel type must match");
    EXPECT_REFUSED(Error, copy(first, Image({{0, 0, 9, 3}, 3, PixelType::uint8})),
                   "9x3 at (-2, 5)");
    for (int byte = 0; byte < 256; ++byte) ASSERT_EQ(to_byte(from_byte(byte)), byte);
}

TEST(Portable, TheCurrentDevices) {
    set_current_gpu(gpu());
    EXPECT_TRUE(opencl_backend()->device() == gpu());
    EXPECT_TRUE(Image({{0, 0, 1, 1}, 1}).device() == current_cpu());
    EXPECT_REFUSED(Error, set_current_gpu(current_cpu()), "needs an OpenCL device");
    EXPECT_EQ(missing_promises(CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN |
                               CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
              "denormals");
}

}  // namespace
}  // namespace portable
