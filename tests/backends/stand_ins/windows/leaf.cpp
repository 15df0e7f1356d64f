// A DLL that needs no other.
extern "C" int leaf_value() {
    return 41;
}
