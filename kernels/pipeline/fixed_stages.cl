// The kernels that no program changes. They are compiled once, together.
#include "assemble.cl"
#include "bin.cl"
#include "red.cl"
#include "scan.cl"
