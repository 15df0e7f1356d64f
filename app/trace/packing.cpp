#include "trace/packing.h"

#include <zstd.h>

#include <memory>

#include "core/error.h"

namespace wg {

Bytes to_planes(std::span<const std::byte> records, size_t record_bytes) {
    const size_t count = records.size() / record_bytes;
    Bytes planes(records.size());
    for (size_t plane = 0; plane < record_bytes; ++plane) {
        uint8_t previous = 0;
        for (size_t i = 0; i < count; ++i) {
            const auto byte = static_cast<uint8_t>(records[i * record_bytes + plane]);
            planes[plane * count + i] = byte - previous;
            previous = byte;
        }
    }
    return planes;
}

Bytes from_planes(const Bytes& planes, size_t record_bytes) {
    const size_t count = planes.size() / record_bytes;
    Bytes records(planes.size());
    for (size_t plane = 0; plane < record_bytes; ++plane) {
        uint8_t byte = 0;
        for (size_t i = 0; i < count; ++i)
            records[i * record_bytes + plane] = byte += planes[plane * count + i];
    }
    return records;
}

Bytes compress(std::string_view bytes, Effort effort) {
    const int level = effort == Effort::quick ? 1 : 15;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    Bytes packed(ZSTD_compressBound(bytes.size()));
    const size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw DeviceError("Compression failed: {}.", ZSTD_getErrorName(size));
    packed.resize(size);
    return packed;
}

std::string decompress(std::span<const uint8_t> bytes) {
    const uint64_t promised = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (promised > UINT32_MAX) throw InputError("it is damaged or cut short");
    std::string plain(promised, '\0');
    const size_t size = ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
    if (size != promised) throw InputError("it is damaged or cut short");
    return plain;
}

}  // namespace wg
