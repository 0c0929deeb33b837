#include "sgemm/dot_products.hpp"

namespace matmul {

clh::Launches dot_products(const clh::Runtime& runtime, const KernelFile& file,
                           const Operands<float>& p, const clh::Range& group) {
    const size_t columns_each = p.n % 4 == 0 ? 4 : 1;
    const clh::Program program = clh::build_program(runtime, clh::course_file(file.path), {},
                                                    columns_each == 4 ? "-DFOUR_COLUMNS" : "");
    clh::Kernel kernel(program, columns_each == 4 ? "matmul_by_fours" : "matmul");
    kernel.set_args(p.m, p.n, p.k, p.a, p.b, p.c, clh::Local<float>{columns_each * group.items()});
    // The groups of all rows lie in dimension 0, where a GPU allows the most.
    const clh::Range items{p.rows() * clh::round_up(p.columns() / columns_each, group[0]),
                           group[1]};
    return {clh::Launch(kernel, items, group)};
}

}  // namespace matmul
