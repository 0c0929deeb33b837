// Wraps a recorded body in the rest of an OpenCL program: a function to read or write each image,
// made to its declaration, and the kernel that finds each work-item's place.
#include "host/text.hpp"
#include "portable/recorder.hpp"

namespace portable {
namespace {

constexpr const char* prelude = R"(#pragma OPENCL FP_CONTRACT OFF

// A box is (left, top, right, bottom).
bool contains(int4 box, int x, int y) {
    return x >= box.s0 && x < box.s2 && y >= box.s1 && y < box.s3;
}

int index_in(int4 box, int x, int y, int c) {
    return (c * (box.s3 - box.s1) + (y - box.s1)) * (box.s2 - box.s0) + (x - box.s0);
}
)";

// As in ScalarOps. Only a program that uses exp, log or pow gets them.
constexpr const char* bit_operations =
    R"(int moved(float x) { return as_int(as_uint(x) - 0x3F3504F3); }
float exponent_of(float x) { return (float)(moved(x) >> 23); }
float mantissa_of(float x) { return as_float((moved(x) & 0x7FFFFF) + 0x3F3504F3); }
float power_of_two(float n) { return as_float(as_uint(n + 8388735.0f) << 23); }
)";

std::string pointer_type(const ImageUse& use, PixelType type) {
    return std::string("global ") + (use.role == Role::input ? "const " : "") +
           (type == PixelType::uint8 ? "uchar*" : "float*");
}

// With Edge::none a range was checked before the launch. Random access cannot be, so it is clamped.
std::string edge_rule(const ImageUse& use) {
    if (use.edge == Edge::constant) {
        return "    if (!inside && !contains(box, x, y)) return " + float_literal(use.outside) +
               ";\n";
    }
    if (use.edge == Edge::none && use.access.pattern != Pattern::random) return "";
    return "    if (!inside) {\n"
           "        x = clamp(x, box.s0, box.s2 - 1);\n"
           "        y = clamp(y, box.s1, box.s3 - 1);\n"
           "    }\n";
}

// The conversions are those of from_byte, to_byte and with_one_nan.
std::string accessor(const ImageUse& use, PixelType type) {
    const bool bytes = type == PixelType::uint8;
    const std::string place =
        "(" + pointer_type(use, type) + " pixels, int4 box, int x, int y, int c, ";
    const std::string pixel = "pixels[index_in(box, x, y, c)]";
    if (use.role == Role::input) {
        return "float " + use.name + "_read" + place + "bool inside) {\n" + edge_rule(use) +
               "    return " + pixel + (bytes ? " * " + float_literal(from_byte(1)) : "") +
               ";\n}\n";
    }
    return "void " + use.name + "_write" + place + "float value) {\n    " + pixel + " = " +
           (bytes ? "(uchar)((value > 0.0f ? fmin(value, 1.0f) : 0.0f) * 255.0f + 0.5f)"
                  : "isnan(value) ? " + float_literal(not_a_number) + " : value") +
           ";\n}\n";
}

// Parameters are arguments, so changing one needs no new build.
struct Arguments {
    explicit Arguments(const Job& job) {
        for (size_t slot = 0; slot < job.images.size(); ++slot) {
            const ImageUse& use = job.kernel->uses()[slot];
            const std::string name = use.name + "_";
            declared += "\n        " + pointer_type(use, job.images[slot].description().type) +
                        " restrict " + name + ", int4 " + name + "box,";
            passed += name + ", " + name + "box, ";
        }
        for (const Parameter& parameter : job.kernel->parameters()) {
            declared +=
                (parameter.whole ? "\n        int " : "\n        float ") + parameter.name + "_,";
            passed += parameter.name + "_, ";
        }
        declared += "\n        ";
    }
    std::string declared;
    std::string passed;
};

bool has_edges(const Kernel& kernel) {
    return std::any_of(kernel.uses().begin(), kernel.uses().end(), [](const ImageUse& use) {
        return use.edge != Edge::none && use.access.pattern != Pattern::random;
    });
}

// One work-item for each pixel. `inside` is a constant at each call of the body, so the compiler
// makes two copies of it, and drops the edge checks from the one for the interior.
std::string per_pixel(const Job& job, const std::string& passed) {
    const auto calls = [&](const std::string& indent, const std::string& inside) {
        std::string text;
        for (int c = 0; c < job.passes; ++c) {
            text +=
                indent + "body(" + passed + "x, y, " + std::to_string(c) + ", " + inside + ");\n";
        }
        return text;
    };
    const std::string place = "    const int x = region.s0 + (int)get_global_id(0);\n"
                              "    const int y = region.s1 + (int)get_global_id(1);\n"
                              "    if (!contains(region, x, y)) return;\n";
    if (!has_edges(*job.kernel)) return place + calls("    ", "true");
    return place + "    if (contains(interior, x, y)) {\n" + calls("        ", "true") +
           "    } else {\n" + calls("        ", "false") + "    }\n";
}

// One work-item for each line, or piece of a column, and each component.
std::string per_line(const Job& job, const std::string& passed) {
    const std::string item = " + (int)get_global_id(0)";
    const std::string rows = std::to_string(piece_rows);
    std::string x = "region.s0" + item, y = "region.s1", end = "region.s3";
    if (job.kernel->axis() == Axis::x) {
        x = "region.s0", y += item, end = "region.s2";
    } else if (job.kernel->kind() == Kind::reduction) {
        y += " + piece * " + rows, end = "min(y + " + rows + ", region.s3)";
    }
    return "    const int piece = get_global_id(1), c = get_global_id(2);\n"
           "    const int x = " +
           x + ";\n    const int y = " + y +
           ";\n"
           "    if (!contains(region, x, y)) return;\n"
           "    body(" +
           passed + "x, y, c, false, interior, piece, " + end + ");\n";
}

}  // namespace

std::string opencl_source(const Job& job) {
    const Kernel& kernel = *job.kernel;
    Recorder recorder(job);
    job.code.record(kernel, recorder);

    const bool rolls = kernel.kind() != Kind::computation;
    const Arguments arguments(job);
    std::vector<std::string> parts = {"// Generated from the kernel " + kernel.name() + ".\n" +
                                      prelude};
    for (size_t slot = 0; slot < job.images.size(); ++slot) {
        parts.push_back(accessor(kernel.uses()[slot], job.images[slot].description().type));
    }
    const std::string body = recorder.text();
    if (body.find("_of(") != std::string::npos || body.find("_of_two(") != std::string::npos) {
        parts.emplace_back(bit_operations);
    }
    parts.push_back("__attribute__((always_inline)) void body(" + arguments.declared +
                    "int x, int y, int c, bool inside" +
                    (rolls ? ", int4 interior, int piece, int end" : "") + ") {\n" + body + "}\n");
    parts.push_back("kernel void run(" + arguments.declared + "int4 region, int4 interior) {\n" +
                    (rolls ? per_line : per_pixel)(job, arguments.passed) + "}\n");
    return host::join(parts, "\n");
}

}  // namespace portable
