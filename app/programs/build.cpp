#include "programs/build.h"

#include <algorithm>
#include <future>

#include "core/error.h"
#include "core/files.h"
#include "core/parallel.h"
#include "core/text.h"
#include "platform/system.h"
#include "programs/diagnostics.h"
#include "requests/sources.h"
#include "runtime/messages.h"

// nvcc runs its tools through a shell, and splits some options at commas. So the user's text never goes on
// its command line: files are included by wrappers, and options are in a file that only the host compiler
// reads.
namespace wg::programs {
namespace fs = std::filesystem;
namespace {

struct Unit {
    std::string stem;
    SourceKind kind = SourceKind::cuda;
    bool is_shipped = false;

    std::string wrapper() const {
        return stem + std::array{".cu", ".cpp", ".c"}.at(static_cast<size_t>(kind));
    }
    std::string object() const { return stem + ".o"; }
};

struct BuildMode {
    bool links_device_code = false;
    bool uses_openmp = false;
    bool keeps_ptx = false;
};

// The form in which the host compiler reads options from a file.
std::string options_text(const std::vector<std::string>& options) {
    std::string text;
    for (const std::string& option : options)
        text += fmt::format("\"{}\"\n", replaced(replaced(option, "\\", "\\\\"), "\"", "\\\""));
    return text;
}

void require_macro(std::string_view macro) {
    const std::string_view name = macro.substr(0, macro.find_first_of("=("));
    const auto is_in_name = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    if (name.empty() || (name[0] >= '0' && name[0] <= '9') || !std::ranges::all_of(name, is_in_name) ||
        macro.find('\n') != std::string_view::npos)
        throw InputError("-D takes NAME or NAME=VALUE, on one line, and '{}' is neither.", macro);
}

fs::path runtime_library() {
    fs::path library =
        data_path("").parent_path().parent_path().parent_path() / "lib/warpglass" / runtime::library_name;
    if (!fs::exists(library))
        throw DeviceError("'{}' is missing. Move the whole installation, not the program alone.",
                          library.string());
    return library;
}

// The program looks for the runtime in its own folder.
void place_runtime(const Nvcc& nvcc) {
    const fs::path link = nvcc.folder() / runtime::library_name;
    if (!fs::exists(link)) fs::create_symlink(runtime_library(), link);
}

class Builder {
public:
    Builder(const Nvcc& nvcc, const SourceFiles& sources, const fs::path& shipped,
            const std::vector<std::string>& macros)
        : nvcc_(nvcc) {
        for (const fs::path& file : sources.files()) add_unit(file, false, sources.given_text);
        for (const fs::directory_entry& entry : fs::directory_iterator(shipped)) {
            if (entry.path().extension() == ".cpp") add_unit(entry.path(), true);
        }
        // Line tables let addr2line find a crash, and every version of it reads DWARF 4.
        std::vector<std::string> options{"-fPIE", "-gdwarf-4", "-g1", "-idirafter",
                                         (shipped / "include").string()};
        nvcc.write("shipped.options", options_text(options));
        if (sources.given_text)
            options.insert(options.end(), {"-iquote", sources.files().front().parent_path().string()});
        for (const fs::path& folder : sources.include_folders()) options.push_back("-I" + folder.string());
        for (const std::string& macro : macros) options.push_back("-D" + macro);
        for (const auto& [absolute, typed] : sources.typed_folders()) {
            // This keeps __FILE__ as typed.
            if ((absolute + typed).find('=') == std::string::npos)
                options.push_back(fmt::format("-fmacro-prefix-map={}={}", absolute, typed));
        }
        nvcc.write("own.options", options_text(options));
        nvcc.write("link.options", options_text({"-pie", "-Wl,-rpath,$ORIGIN"}));
    }

    // Stops at the first step that fails.
    ToolOutput build(const BuildMode& mode) const {
        std::vector<ToolOutput> compiled(units_.size());
        for_each_task(units_.size(), [&](size_t i) { compiled[i] = compile(units_[i], mode); });
        ToolOutput all;
        const auto add = [&](const ToolOutput& step) {
            all.text += step.text;
            all.status = std::max(all.status, step.status);
        };
        std::ranges::for_each(compiled, add);
        if (all.status == 0 && mode.links_device_code) add(link_device_code());
        if (all.status == 0) add(link(mode));
        return all;
    }

    // Compiles only the device code of the first file.
    ToolOutput compile_kernels(std::vector<std::string> words) const {
        words.insert(words.end(), {"-arch=sm_90", units_.front().wrapper(), "-Xcompiler", "@own.options"});
        return nvcc_.run(words);
    }

private:
    void add_unit(const fs::path& file, bool is_shipped, const std::optional<std::string>& text = {}) {
        const Unit& unit = units_.emplace_back(
            Unit{wrapper_stem(units_.size()), text ? SourceKind::cuda : kind_of(file), is_shipped});
        nvcc_.write(unit.wrapper(),
                    text ? named_as(file.string(), *text) : fmt::format("#include \"{}\"\n", file.string()));
    }

    ToolOutput compile(const Unit& unit, const BuildMode& mode) const {
        std::vector<std::string> words{"-arch=sm_90",
                                       "-c",
                                       unit.wrapper(),
                                       "-o",
                                       unit.object(),
                                       "-Xcompiler",
                                       unit.is_shipped ? "@shipped.options" : "@own.options"};
        if (unit.kind == SourceKind::cuda)
            words.insert(words.end(), {"-lineinfo", "--no-compress", "-Xptxas", "-v"});
        if (unit.kind == SourceKind::cuda && mode.links_device_code) words.emplace_back("-rdc=true");
        if (unit.kind == SourceKind::cuda && mode.keeps_ptx) words.emplace_back("--keep");
        if (mode.uses_openmp) words.insert(words.end(), {"-Xcompiler", "-fopenmp"});
        return nvcc_.run(words);
    }

    ToolOutput link_device_code() const {
        std::vector<std::string> words{"-arch=sm_90", "-dlink", "--no-compress", "-cudadevrt", "none",
                                       "-Xnvlink",    "-v",     "-Xcompiler",    "-fPIE",      "-o",
                                       "device.o"};
        for (const Unit& unit : units_) {
            if (unit.kind == SourceKind::cuda) words.push_back(unit.object());
        }
        return nvcc_.run(words);
    }

    ToolOutput link(const BuildMode& mode) const {
        place_runtime(nvcc_);
        std::vector<std::string> words{"-arch=sm_90", "-cudart",       "none", "-cudadevrt", "none",
                                       "-Xcompiler",  "@link.options", "-o",   "program"};
        for (const Unit& unit : units_) words.push_back(unit.object());
        if (mode.links_device_code) words.emplace_back("device.o");
        if (mode.uses_openmp) words.insert(words.end(), {"-Xcompiler", "-fopenmp"});
        // nvcc adds these system libraries with NVIDIA's runtime, so programs expect them.
        words.insert(words.end(), {runtime::library_name, "-lrt", "-lpthread", "-ldl"});
        return nvcc_.run(words);
    }

    const Nvcc& nvcc_;
    std::vector<Unit> units_;
};

// Changes the mode if the errors show that the program was written for another one.
bool adapt(BuildMode& mode, std::string_view errors) {
    const auto has = [&](std::string_view part) { return errors.find(part) != std::string_view::npos; };
    // Without a device link, each file has its own copy of the variables that a header defines.
    if (mode.links_device_code && (has("Multiple definition of") || has("multiple definition of"))) {
        mode.links_device_code = false;
        return true;
    }
    return has("undefined reference to `omp_") && !std::exchange(mode.uses_openmp, true);
}

ToolOutput build_adapting(const Builder& builder, BuildMode& mode) {
    ToolOutput output = builder.build(mode);
    while (output.status != 0 && adapt(mode, output.text)) output = builder.build(mode);
    return output;
}

fs::path shipped_folder() {
    return fs::canonical(data_path("cuda/runtime"));
}

void set_library_folders(SourceFiles& sources, std::vector<std::string> folders, const Nvcc& nvcc) {
    // CPATH may add the user's own folder to the compiler's list.
    std::erase_if(folders, [&](const std::string& folder) {
        return std::ranges::any_of(sources.files(),
                                   [&](const fs::path& file) { return file.string().starts_with(folder); });
    });
    folders.insert(folders.end(), {(shipped_folder() / "").string(), (nvcc.folder() / "").string()});
    sources.library_folders = std::move(folders);
}

std::string errors_in(const ToolOutput& output, const SourceFiles& sources) {
    std::string messages = readable_diagnostics(output.text, sources);
    if (messages.empty()) throw DeviceError("nvcc ended with status {}, and did not say why.", output.status);
    messages.pop_back();
    return messages;
}

std::string read_output(const Nvcc& nvcc, const std::string& name) {
    constexpr size_t most_megabytes = 512;
    return read_file(nvcc.folder() / name, "compiler's output", most_megabytes);
}

// The PTX is for sm_90 whatever the GPU, so an older one needs another target line.
void assemble_for(int architecture, BuiltFile& file, const Nvcc& nvcc) {
    nvcc.write("other.ptx", replaced(file.ptx, "\n.target sm_90",
                                     fmt::format("\n.target sm_{}", std::min(architecture, 90))));
    const ToolOutput output = nvcc.run({fmt::format("-arch=sm_{}", architecture), "-cubin", "other.ptx", "-o",
                                        "other.cubin", "-Xptxas", "-v"});
    if (output.status != 0) return;
    file.architecture = architecture;
    file.cubin = read_output(nvcc, "other.cubin");
    file.log = output.text;
}

}  // namespace

BuiltProgram build_program(const Nvcc& nvcc, SourceFiles& sources, const std::vector<std::string>& macros) {
    std::ranges::for_each(macros, require_macro);
    const Builder builder(nvcc, sources, shipped_folder(), macros);
    auto header_folders = std::async(std::launch::async, [&] { return nvcc.header_folders(); });
    BuildMode mode{.links_device_code = std::ranges::count(sources.files(), SourceKind::cuda, kind_of) > 1};
    const ToolOutput output = build_adapting(builder, mode);
    set_library_folders(sources, header_folders.get(), nvcc);
    if (output.status != 0) throw CompileError("{}", errors_in(output, sources));
    return {nvcc.folder() / "program", registers_in(output.text), readable_diagnostics(output.text, sources),
            mode.links_device_code};
}

BuiltFile build_file(const Nvcc& nvcc, SourceFiles& sources, int architecture, bool is_program) {
    const Builder builder(nvcc, sources, shipped_folder(), {});
    auto header_folders = std::async(std::launch::async, [&] { return nvcc.header_folders(); });
    // -H lists the headers as they are read, even if the compile then fails.
    auto debug_build = std::async(std::launch::async, [&] {
        return builder.compile_kernels({"-G", "-ptx", "-o", "debug.ptx", "-Xcompiler", "-H"});
    });
    const std::string stem = wrapper_stem(0);
    const std::string cubin = stem + ".sm_90.cubin";
    BuildMode mode{.keeps_ptx = true};
    const ToolOutput output =
        is_program ? build_adapting(builder, mode)
                   : builder.compile_kernels({"-cubin", "-o", cubin, "-lineinfo", "--keep", "-Xptxas", "-v"});
    set_library_folders(sources, header_folders.get(), nvcc);
    const ToolOutput debug = debug_build.get();

    BuiltFile file{.headers = headers_in(debug.text, sources)};
    if (!fs::exists(nvcc.folder() / (is_program ? stem + ".o" : cubin))) {
        file.errors = errors_in(output, sources);
        return file;
    }
    if (debug.status != 0) {
        file.errors = errors_in(debug, sources);
        return file;
    }
    file.ptx = read_output(nvcc, stem + ".ptx");
    file.debug_ptx = read_output(nvcc, "debug.ptx");
    file.cubin = read_output(nvcc, cubin);
    file.log = output.text;
    file.registers = registers_in(output.text);
    if (architecture != file.architecture) assemble_for(architecture, file, nvcc);
    file.has_main = is_program && !lacks_main(output.text);
    if (file.has_main && output.status != 0) file.link_errors = errors_in(output, sources);
    if (file.has_main && output.status == 0) file.program = read_output(nvcc, "program");
    return file;
}

BuiltProgram unpack_program(const Nvcc& nvcc, std::string_view bytes, std::map<std::string, int> registers) {
    const fs::path program = nvcc.write("program", bytes);
    fs::permissions(program, fs::perms::owner_all);
    place_runtime(nvcc);
    return {program, std::move(registers)};
}

}  // namespace wg::programs
