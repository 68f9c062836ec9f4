#include "filters.h"
const FFFilter ff_vf_convert_cuda = { .p.name = "convert_cuda" };
