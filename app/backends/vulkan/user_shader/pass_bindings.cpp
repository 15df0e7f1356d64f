#include "backends/vulkan/user_shader/pass_bindings.h"

#include <algorithm>

#include "backends/vulkan/user_shader/texels.h"
#include "core/error.h"
#include "core/text.h"

namespace wg::vk {
namespace {

using ResourceKind = ShaderResource::Kind;

constexpr uint64_t most_storage_bytes = uint64_t{128} << 20;  // the range that Vulkan guarantees
constexpr const char* channel_sizes = "iChannelResolution";

// In the order of spv::ImageFormat. An image that names no format gets the widest.
VkFormat storage_format(const ShaderResource& image) {
    constexpr std::array formats{VK_FORMAT_UNDEFINED,
                                 VK_FORMAT_R32G32B32A32_SFLOAT,
                                 VK_FORMAT_R16G16B16A16_SFLOAT,
                                 VK_FORMAT_R32_SFLOAT,
                                 VK_FORMAT_R8G8B8A8_UNORM,
                                 VK_FORMAT_R8G8B8A8_SNORM,
                                 VK_FORMAT_R32G32_SFLOAT,
                                 VK_FORMAT_R16G16_SFLOAT,
                                 VK_FORMAT_B10G11R11_UFLOAT_PACK32,
                                 VK_FORMAT_R16_SFLOAT,
                                 VK_FORMAT_R16G16B16A16_UNORM,
                                 VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                                 VK_FORMAT_R16G16_UNORM,
                                 VK_FORMAT_R8G8_UNORM,
                                 VK_FORMAT_R16_UNORM,
                                 VK_FORMAT_R8_UNORM,
                                 VK_FORMAT_R16G16B16A16_SNORM,
                                 VK_FORMAT_R16G16_SNORM,
                                 VK_FORMAT_R8G8_SNORM,
                                 VK_FORMAT_R16_SNORM,
                                 VK_FORMAT_R8_SNORM,
                                 VK_FORMAT_R32G32B32A32_SINT,
                                 VK_FORMAT_R16G16B16A16_SINT,
                                 VK_FORMAT_R8G8B8A8_SINT,
                                 VK_FORMAT_R32_SINT,
                                 VK_FORMAT_R32G32_SINT,
                                 VK_FORMAT_R16G16_SINT,
                                 VK_FORMAT_R8G8_SINT,
                                 VK_FORMAT_R16_SINT,
                                 VK_FORMAT_R8_SINT,
                                 VK_FORMAT_R32G32B32A32_UINT,
                                 VK_FORMAT_R16G16B16A16_UINT,
                                 VK_FORMAT_R8G8B8A8_UINT,
                                 VK_FORMAT_R32_UINT,
                                 VK_FORMAT_A2B10G10R10_UINT_PACK32,
                                 VK_FORMAT_R32G32_UINT,
                                 VK_FORMAT_R16G16_UINT,
                                 VK_FORMAT_R8G8_UINT,
                                 VK_FORMAT_R16_UINT,
                                 VK_FORMAT_R8_UINT};
    constexpr std::array widest{VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R32G32B32A32_SINT,
                                VK_FORMAT_R32G32B32A32_UINT};
    return image.format == 0 ? widest.at(static_cast<size_t>(image.numbers)) : formats.at(image.format);
}

ShaderChannel::Kind channel_kind(ShaderResource::Shape shape) {
    return shape == ShaderResource::Shape::cube     ? ShaderChannel::Kind::cube
           : shape == ShaderResource::Shape::volume ? ShaderChannel::Kind::volume
                                                    : ShaderChannel::Kind::flat;
}

Surface texture_of(const Gpu& gpu, const ShaderResource& resource, const ShaderChannel& channel,
                   uint32_t seed) {
    constexpr std::array types{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_CUBE,
                               VK_IMAGE_VIEW_TYPE_3D};
    const std::array formats{channel.is_srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                             VK_FORMAT_R8G8B8A8_SINT, VK_FORMAT_R8G8B8A8_UINT};
    const Texels texels = texels_of(channel, channel_kind(resource.shape), seed);
    Surface texture(gpu, {.size = texels.size,
                          .format = formats.at(static_cast<size_t>(resource.numbers)),
                          .type = types.at(static_cast<size_t>(resource.shape)),
                          .depth = texels.depth,
                          .has_mipmaps = channel.filter == ShaderChannel::Filter::mipmap});
    texture.upload(gpu, texels.values);
    return texture;
}

// An array with no length gets one element for each pixel.
uint64_t storage_bytes(const ShaderResource& buffer, Extent size) {
    const uint64_t bytes = buffer.bytes + buffer.element_bytes * size.area();
    if (bytes > most_storage_bytes)
        throw InputError(
            "The buffer {} would take {}, and Warpglass binds at most {}. Choose a smaller size.",
            buffer.name, size_text(bytes), size_text(most_storage_bytes));
    return bytes;
}

}  // namespace

PassBindings::PassBindings(const Gpu& gpu, const PassProgram& program, const ShaderPass& pass, int index,
                           Extent size, const LaneCounters& counters)
    : gpu_(gpu), program_(program), index_(index), size_(size) {
    // A shader may ask for the size of a channel that it does not sample.
    std::vector<double>& sizes = texture_sizes_[channel_sizes];
    for (const ShaderChannel& channel : pass.channels) {
        const Extent flat = channel.pass ? size : channel.black.value_or(Extent{256, 256});
        sizes.insert(sizes.end(), {static_cast<double>(flat.width), static_cast<double>(flat.height), 1});
    }
    for (const ShaderResource& resource : program.needs.resources)
        bound_.push_back(create_bound(resource, pass));
    create_sets(counters);
}

PassBindings::Bound PassBindings::create_bound(const ShaderResource& resource, const ShaderPass& pass) {
    constexpr size_t row_bytes = 16;
    Bound bound;
    switch (resource.kind) {
        case ResourceKind::uniforms:
            bound.uniforms.emplace(gpu_, (resource.bytes + row_bytes - 1) / row_bytes * row_bytes);
            break;
        case ResourceKind::push_constants: push_constants_.resize(resource.bytes); break;
        case ResourceKind::buffer: bound.storage = gpu_.create_buffer(storage_bytes(resource, size_)); break;
        case ResourceKind::sampler:
            bound.sampler = create_sampler(gpu_, ShaderChannel::Filter::mipmap, true);
            break;
        case ResourceKind::texture:
        case ResourceKind::image_alone: add_texture(bound, resource, pass); break;
        case ResourceKind::storage_image:
            bound.image.emplace(gpu_,
                                SurfaceSpec{size_, storage_format(resource), VK_IMAGE_USAGE_STORAGE_BIT});
            if (resource.is_read_only && resource.numbers == NumberKind::real)
                add_texture(bound, resource, pass);
            break;
    }
    return bound;
}

// A texture that is not named for a channel takes the first that is free.
int PassBindings::channel_for(const std::string& name) const {
    const auto name_of = [](int channel) { return fmt::format("iChannel{}", channel); };
    for (int channel = 0; channel < shader_channels; ++channel) {
        if (name == name_of(channel)) return channel;
    }
    int channel = 0;
    while (std::ranges::count(textures_, channel, &ShaderTexture::channel) > 0 ||
           std::ranges::count(program_.needs.resources, name_of(channel), &ShaderResource::name) > 0)
        ++channel;
    return channel;
}

void PassBindings::add_texture(Bound& bound, const ShaderResource& resource, const ShaderPass& pass) {
    const bool can_be_output = resource.kind == ResourceKind::texture &&
                               resource.shape == ShaderResource::Shape::flat &&
                               resource.numbers == NumberKind::real;
    // GLSL Sandbox's name for the frame before.
    if (resource.name == "backbuffer" && can_be_output && program_.is_y_up) {
        bound.pass = index_;
        bound.sampler = create_sampler(gpu_, ShaderChannel::Filter::nearest, false);
        return;
    }
    const int number = channel_for(resource.name);
    ShaderChannel channel = number < std::ssize(pass.channels) ? pass.channels[number] : ShaderChannel();
    channel.flips &= program_.is_y_up;
    textures_.push_back({index_, resource.name, number, channel_kind(resource.shape),
                         program_.translation.guessed_channels.contains(number)});
    if (channel.pass && can_be_output) {
        bound.pass = channel.pass;
    } else {
        bound.texture = texture_of(gpu_, resource, channel, number);
    }
    const SurfaceSpec spec =
        bound.texture ? bound.texture->spec() : SurfaceSpec{size_, VK_FORMAT_R32G32B32A32_SFLOAT};
    bound.sampler =
        create_sampler(gpu_, can_filter(gpu_, spec.format) ? channel.filter : ShaderChannel::Filter::nearest,
                       channel.repeats);
    const std::vector<double> size{static_cast<double>(spec.size.width),
                                   static_cast<double>(spec.size.height),
                                   static_cast<double>(spec.type == VK_IMAGE_VIEW_TYPE_3D ? spec.depth : 1)};
    // The Book of Shaders has u_tex0 and u_tex0Resolution.
    texture_sizes_[resource.name + "Resolution"] = size;
    if (number < std::ssize(pass.channels))
        std::ranges::copy(size, texture_sizes_[channel_sizes].begin() + ptrdiff_t{3} * number);
}

void PassBindings::create_sets(const LaneCounters& counters) {
    std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, probe_buffer_count}};
    for (const ShaderResource& resource : program_.needs.resources) {
        if (const auto type = descriptor_type(resource.kind)) sizes.push_back({*type, resource.count});
    }
    pool_ = create(gpu_.device(),
                   VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = 2,
                                              .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                                              .pPoolSizes = sizes.data()},
                   vkCreateDescriptorPool, vkDestroyDescriptorPool);
    const std::array layouts{program_.set_layouts[0].get(), program_.set_layouts[1].get()};
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           pool_.get(), layouts.size(), layouts.data()};
    check(vkAllocateDescriptorSets(gpu_.device(), &info, sets_.data()), "allocating descriptors");
    std::vector<VkDescriptorBufferInfo> ranges;
    for (const Buffer* buffer : counters.buffers())
        ranges.push_back({buffer->handle.get(), 0, VK_WHOLE_SIZE});
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = sets_[0],
                                     .descriptorCount = probe_buffer_count,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                     .pBufferInfo = ranges.data()};
    vkUpdateDescriptorSets(gpu_.device(), 1, &write, 0, nullptr);
}

void PassBindings::update(const Moment& moment, const UniformValues& uniforms,
                          const OutputOfPass& output_of) {
    const UniformSources sources{uniforms, texture_sizes_, moment, program_.translation.initial_values};
    for (uint32_t i = 0; i < bound_.size(); ++i) {
        const ShaderResource& resource = program_.needs.resources[i];
        const Bound& bound = bound_[i];
        const std::optional<VkDescriptorType> type = descriptor_type(resource.kind);
        if (!type) {
            write_uniforms(push_constants_, resource.members, sources);
            continue;
        }
        if (bound.uniforms) write_uniforms(bound.uniforms->bytes, resource.members, sources);
        const VkDescriptorBufferInfo range{
            (bound.uniforms ? bound.uniforms->handle : bound.storage.handle).get(), 0, VK_WHOLE_SIZE};
        const Surface* surface = bound.image     ? &*bound.image
                                 : bound.texture ? &*bound.texture
                                 : bound.pass    ? &output_of(*bound.pass)
                                                 : nullptr;
        const std::vector images(
            resource.count,
            VkDescriptorImageInfo{bound.sampler.get(), surface != nullptr ? surface->view() : VK_NULL_HANDLE,
                                  VK_IMAGE_LAYOUT_GENERAL});
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = sets_[user_descriptor_set],
                                         .dstBinding = i,
                                         .descriptorCount = resource.count,
                                         .descriptorType = *type,
                                         .pImageInfo = images.data(),
                                         .pBufferInfo = &range};
        vkUpdateDescriptorSets(gpu_.device(), 1, &write, 0, nullptr);
    }
}

void PassBindings::bind(VkCommandBuffer commands, VkPipelineBindPoint point) const {
    vkCmdBindDescriptorSets(commands, point, program_.layout.get(), 0, sets_.size(), sets_.data(), 0,
                            nullptr);
    if (push_constants_.empty()) return;
    vkCmdPushConstants(commands, program_.layout.get(),
                       program_.needs.workgroup ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
                       0, push_constants_.size(), push_constants_.data());
}

void PassBindings::reset(VkCommandBuffer commands) const {
    for (const Bound& bound : bound_) {
        if (bound.storage.handle) vkCmdFillBuffer(commands, bound.storage.handle.get(), 0, VK_WHOLE_SIZE, 0);
        if (bound.image)
            bound.texture ? bound.image->copy_from(commands, *bound.texture) : bound.image->clear(commands);
    }
    barrier(commands);
}

bool PassBindings::has_storage() const {
    return std::ranges::any_of(bound_,
                               [](const Bound& bound) { return bound.storage.handle || bound.image; });
}

const Surface* PassBindings::written_image() const {
    for (size_t i = 0; i < bound_.size(); ++i) {
        const std::optional<Surface>& image = bound_[i].image;
        if (image && !bound_[i].texture && program_.needs.resources[i].numbers == NumberKind::real)
            return &*image;
    }
    return nullptr;
}

std::vector<int> PassBindings::passes_read() const {
    std::vector<int> passes;
    for (const Bound& bound : bound_) {
        if (bound.pass) passes.push_back(*bound.pass);
    }
    return passes;
}

void PassBindings::describe(ShaderProfile& profile, const Moment& moment,
                            const UniformValues& uniforms) const {
    profile.textures.insert(profile.textures.end(), textures_.begin(), textures_.end());
    std::vector<std::string> buffers;
    for (const ShaderResource& resource : program_.needs.resources) {
        list_uniforms(profile.uniforms, resource.members,
                      {uniforms, texture_sizes_, moment, program_.translation.initial_values});
        if (resource.kind == ResourceKind::buffer) buffers.push_back(resource.name);
    }
    if (!buffers.empty())
        profile.notes.push_back(
            fmt::format("Buffers start as zeros: {}. With other data, the shader may branch differently.",
                        join(buffers, ", ")));
}

}  // namespace wg::vk
