#!/usr/bin/env bash
# The zip, unpacked in a new Wine prefix under a path with a space and Chinese in it, needs nothing else.
set -euo pipefail
cpack=$1 build=$2 objdump=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$cpack" --config "$build/CPackConfig.cmake" -B "$scratch/packed" >/dev/null
mkdir "$scratch/课程 one"
cd "$scratch/课程 one"
LC_ALL=C.UTF-8 "$(dirname "$cpack")/cmake" -E tar xf "$scratch"/packed/warpglass-*-windows-x86_64.zip
cd warpglass-*
if find . -type l | grep .; then exit 1; fi

# At its start it loads only DLLs that every Windows 10 has.
system='api-ms-win-crt-.*|(advapi32|bcrypt|d3d11|d3dcompiler_47|dwmapi|dxgi|gdi32|imm32|kernel32|ole32|shell32|user32|version|winmm)\.dll'
if "$objdump" -p ./*.exe warpglass.com | sed -n 's/.*DLL Name: //p' | grep -viEx "$system"; then exit 1; fi
for library in assimp draco fmt font-ttf-noto-cjk glfw glslang imgui libharu mingw-w64 shaderc spirv-tools zstd; do
    grep -rqiE 'copyright|licen[cs]e' "licences/$library"
done

# With no Vulkan and no CUDA, a kernel runs on the model, and a tour comes from the recording.
"$(dirname "$0")/with_wine" "$scratch" bash -e <<'COMMANDS'
export WINEDLLOVERRIDES="$WINEDLLOVERRIDES;vulkan-1=d"
wine warpglass.com measure reduction --compute model >model.txt </dev/null
wine warpglass.com shot ten_minutes --step padding --graphics auto -o '图 1.svg' </dev/null
COMMANDS
grep -q shared_wavefronts model.txt
grep -q 'recorded on NVIDIA H200' '图 1.svg'
