#include "sgemm/sgemm.hpp"

#include <algorithm>

#include "sgemm/cpu_packed.hpp"
#include "sgemm/dot_products.hpp"

namespace matmul {
namespace {

Shape valid_shape(const Shape& shape) {
    if (std::min({shape.m, shape.n, shape.k}) < 1) {
        throw std::invalid_argument("sgemm: m, n and k must be at least 1, but they are " +
                                    shape.text() + ".");
    }
    return checked_shape(shape.rows(), shape.columns(), shape.depth());
}

clh::Launches launches_of(const clh::Runtime& runtime, const KernelFile& file, const Shape& shape,
                          const Choice& choice) {
    const Operands<float> p{shape, {}, {}, {}};  // each call brings its own buffers
    const Tiling& tiling = choice.tiling;
    if (choice.method == Method::cpu_packed) return cpu_packed(runtime, file, p);
    if (choice.method == Method::dot_products)
        return dot_products(runtime, file, p, tiling.group());
    if (choice.method == Method::register_tile) return register_tile(runtime, file, p, tiling);
    if (choice.method == Method::double_buffer) return vector_loads(runtime, file, p, tiling);
    if (choice.method == Method::unaligned) return unaligned(runtime, file, p, tiling);
    return split_sum(runtime, file, p, tiling,
                     terms_per_part(runtime.device, shape, tiling, choice.parts));
}

template <class T>
T memory_info(cl_mem memory, cl_mem_info name) {
    return clh::query<T>("clGetMemObjectInfo", clGetMemObjectInfo, memory, name);
}

void require_matrix(const std::string& name, const clh::Buffer<float>& buffer, size_t rows,
                    size_t columns, cl_context context) {
    if (buffer.size() < rows * columns) {
        throw std::invalid_argument("sgemm: " + name + " is " + clh::Range{rows, columns}.text() +
                                    " and needs " + std::to_string(rows * columns) +
                                    " elements, but its buffer has " +
                                    std::to_string(buffer.size()) + ".");
    }
    if (memory_info<cl_context>(buffer, CL_MEM_CONTEXT) != context) {
        throw std::invalid_argument("sgemm: the buffer of " + name +
                                    " was made with another Runtime than the product.");
    }
}

// The launches are: `pad_operands` if an operand needs it, the product, and `add_parts` if the sum
// is split. An operand goes to the first kernel that reads it, and C to the last kernel.
void set_operands(const clh::Launches& launches, const Operands<float>& p) {
    const auto set = [&](size_t launch, cl_uint argument, const clh::Buffer<float>& buffer) {
        clh::Kernel(launches[launch].kernel()).set_arg(argument, buffer);  // copies share arguments
    };
    const size_t product = launches[0].kernel().name() == "pad_operands" ? 1 : 0;
    const size_t last = launches.size() - 1;

    // Both pad_operands and the product start (m, n, k, a, b), and add_parts takes C fourth.
    set(p.k % 4 != 0 ? 0 : product, 3, p.a);
    set(p.n % 4 != 0 ? 0 : product, 4, p.b);
    set(last, last == product ? 5 : 3, p.c);
}

}  // namespace

Sgemm::Sgemm(const clh::Runtime& runtime, const Shape& shape, const std::string& kernel_folder)
    : context_(runtime.context),
      queue_(runtime.queue),
      shape_(valid_shape(shape)),
      choice_(choose(runtime.device, shape_)),
      launches_(launches_of(runtime, {kernel_folder + name_of(choice_.method) + ".cl"}, shape_,
                            choice_)) {}

clh::Events Sgemm::operator()(const clh::Buffer<float>& a, const clh::Buffer<float>& b,
                              const clh::Buffer<float>& c) const {
    require_matrix("A", a, shape_.rows(), shape_.depth(), context_);
    require_matrix("B", b, shape_.depth(), shape_.columns(), context_);
    require_matrix("C", c, shape_.rows(), shape_.columns(), context_);
    if (c.memory().get() == a.memory().get() || c.memory().get() == b.memory().get()) {
        throw std::invalid_argument(
            "sgemm: C needs a buffer of its own, since A and B are read while it is written.");
    }
    if ((memory_info<cl_mem_flags>(c, CL_MEM_FLAGS) & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) !=
        0) {
        throw std::invalid_argument(
            "sgemm: the kernels read and write C, so its buffer needs CL_MEM_READ_WRITE. A "
            "clh::Buffer made from a vector is read-only unless it is given that flag.");
    }
    set_operands(launches_, {shape_, a, b, c});
    return clh::enqueue(queue_, launches_);
}

}  // namespace matmul
