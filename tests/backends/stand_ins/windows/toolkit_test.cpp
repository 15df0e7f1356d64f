// Toolkits laid out as NVIDIA's installers and conda lay them out.
#include "backends/cuda/toolkit.h"

#include <list>

#include "backends/cuda/compiler.h"
#include "backends/cuda/disassembler.h"
#include "backends/cuda/source_compiler.h"
#include "ptx/parse/narrow_long.h"
#include "support/basics.h"
#include "support/with_variable.h"

namespace wg::cuda {
namespace {
namespace fs = std::filesystem;

class Toolkit : public testing::Test {
protected:
    Toolkit() {
        for (const char* name : {"CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"}) set(name, "");
        set("ProgramFiles", folder / "Program Files");
    }
    ~Toolkit() override {
        fs::current_path(before_);
        while (!variables_.empty()) variables_.pop_back();
        std::error_code ignored;  // a DLL that is loaded cannot be deleted
        fs::remove_all(folder.parent_path(), ignored);
    }

    void set(const char* name, const fs::path& value) { variables_.emplace_back(name, value.string()); }

    static fs::path install(fs::path file, const char* stand_in = "cublasLt64_12.dll") {
        fs::create_directories(file.make_preferred().parent_path());
        fs::copy_file(program_folder() / "stand_ins/bin" / stand_in, file);
        return file;
    }

    static fs::path opened(const char* name, int driver_major = 13, int architecture = 0) {
        const auto library = open_toolkit_library(name, driver_major, architecture);
        return library ? library->file() : fs::path();
    }

    fs::path folder = make_scratch_folder() / "存储 体";
    fs::path usual = folder / "Program Files/NVIDIA GPU Computing Toolkit/CUDA";

private:
    fs::path before_ = fs::current_path();
    std::list<WithVariable> variables_;
};

TEST_F(Toolkit, TheNewestInProgramFilesThatTheDriverRunsIsFound) {
    install(usual / "v12.4/bin/nvrtc64_120_0.dll");
    const fs::path twelve = install(usual / "v12.10/bin/nvrtc64_120_0.dll");
    const fs::path thirteen = install(usual / "v13.0/bin/x64/nvrtc64_130_0.dll");
    EXPECT_EQ(opened("nvrtc", 13, 120), thirteen);
    EXPECT_EQ(opened("nvrtc", 12, 120), twelve);
    EXPECT_EQ(opened("nvrtc", 13, 61), twelve);
}

TEST_F(Toolkit, EachVariableIsFollowed) {
    install(usual / "v12.4/bin/nvrtc64_120_0.dll");
    for (const auto& [variable, inside] :
         {std::pair("CUDA_PATH_V12_6", "bin"), {"CONDA_PREFIX", "Library/bin"}, {"CUDA_PATH", "bin"}}) {
        set(variable, (folder / variable).generic_string());
        const fs::path file = install(folder / variable / inside / "nvrtc64_120_0.dll");
        EXPECT_EQ(opened("nvrtc"), file);
    }
}

TEST_F(Toolkit, CuptiIsChosenByTheToolkitThatItCameWith) {
    install(usual / "v12.9/extras/CUPTI/lib64/cupti64_2022.3.0.dll");
    const fs::path twelve = install(usual / "v12.9/extras/CUPTI/lib64/cupti64_2025.2.1.dll");
    const fs::path thirteen = install(usual / "v13.0/extras/CUPTI/lib64/cupti64_2025.3.0.dll");
    const fs::path host = install(usual / "v13.0/extras/CUPTI/lib64/nvperf_host.dll");
    EXPECT_EQ(opened("cupti", 12, 120), twelve);
    EXPECT_EQ(opened("cupti", 13, 120), thirteen);
    EXPECT_EQ(SharedLibrary::open({"nvperf_host.dll"}).value().file(), host);
}

TEST_F(Toolkit, WhatCublasNeedsIsFoundBesideItAndNotInTheCurrentFolder) {
    install(usual / "v12.9/bin/cublas64_12.dll", "cublas64_12.dll");
    fs::current_path(install(folder / "homework/cublasLt64_12.dll").parent_path());
    EXPECT_FALSE(SharedLibrary::open({"cublasLt64_12.dll"}));
    EXPECT_EQ(opened("cublas"), "");
    install(usual / "v12.9/bin/cublasLt64_12.dll");
    EXPECT_EQ(open_toolkit_library("cublas", 12).value().function<int()>("dependent_value")(), 42);
}

TEST_F(Toolkit, NvrtcFindsItsBuiltinsBesideItAndNotInTheCurrentFolder) {
    install(usual / "v12.9/bin/nvrtc64_120_0.dll", "nvrtc64_120_0.dll");
    install(usual / "v12.9/bin/nvrtc-builtins64_127.dll");
    fs::current_path(install(folder / "homework/nvrtc-builtins64_128.dll").parent_path());
    const auto compile = [](const char* builtins) {
        Compiler().compile({{"a.cu", builtins}}, "a.cu", {}, 90);
    };
    EXPECT_NO_THROW(compile("nvrtc-builtins64_127.dll"));
    EXPECT_THAT(error_of<DeviceError>([&] { compile("nvrtc-builtins64_128.dll"); }), HasSubstr("incomplete"));
}

TEST_F(Toolkit, AUsersFileGetsItsHeadersAndIsMarkedForA32BitLong) {
    const fs::path nvrtc = install(usual / "v13.0/bin/x64/nvrtc64_130_0.dll", "nvrtc64_120_0.dll");
    install(nvrtc.parent_path() / "nvrtc-builtins64_129.dll");
    const CompilerOutput made = Compiler().compile_user_file("text", 90, {"C:\\mine"});
    EXPECT_THAT(made.log, AllOf(HasSubstr("--include-path=C:\\mine\n"), HasSubstr("\\v13.0\\include\n"),
                                HasSubstr("\\v13.0\\include\\cccl\n")));
    EXPECT_EQ(made.ptx, ptx::narrow_long_comment + std::string("text"));
}

TEST_F(Toolkit, NvdisasmComesFromNvrtcsToolkitAndNotFromTheCurrentFolder) {
    fs::current_path(install(folder / "homework/nvdisasm.exe").parent_path());
    EXPECT_THAT(disassemble("").reason, HasSubstr("Install the CUDA Toolkit from"));
    set("CUDA_PATH", install(folder / "other/bin/nvdisasm.exe").parent_path().parent_path());
    install(usual / "v13.0/bin/x64/nvrtc64_130_0.dll");
    const fs::path program = install(usual / "v13.0/bin/nvdisasm.exe");
    EXPECT_EQ(toolkit_program("nvdisasm"), program);
}

TEST_F(Toolkit, WithNoneTheMessageIsForWindows) {
    EXPECT_THAT(error_of<DeviceError>([&] { compile_source({(folder / "a.cu").string(), ""}); }),
                AllOf(HasSubstr("NVRTC"), HasSubstr("CUDA Toolkit from"), Not(HasSubstr("conda"))));
}

}  // namespace
}  // namespace wg::cuda
