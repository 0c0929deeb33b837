// Innocent formulas whose bits depend on who computes them. The host builds this file with and
// without each precaution, and compares with the same formula in C++. One work-item a value.
#if CONTRACT
#pragma OPENCL FP_CONTRACT ON
#else
#pragma OPENCL FP_CONTRACT OFF
#endif

float formula(float v) {
    switch (FORMULA) {
        case 0:
            return 0.7f * v + 0.1f;
        case 1:
            return sqrt(v) / (v + 0.1f);
        case 2:
            return v / 49.0f;
        case 3:
            return v * 1e-38f;
        case 4:
            return pow(v, 0.45f);
        default:
            return sqrt(v - 0.5f);
    }
}

kernel void apply(int count, global const float* source, global float* target) {
    const int i = get_global_id(0);
    if (i >= count) return;
    const float value = formula(source[i]);
    target[i] = ONE_NAN && isnan(value) ? as_float(0x7FC00000) : value;
}
