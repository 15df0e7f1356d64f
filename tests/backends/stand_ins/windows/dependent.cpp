// A DLL that needs another, as cuBLAS needs cuBLASLt.
extern "C" int leaf_value();

extern "C" int dependent_value() {
    return leaf_value() + 1;
}
