# shellcheck shell=bash
# Sourced by the scripts that need the .NET SDK. It installs one, and defines `build`.
cache="${SUREFOOT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/surefoot}"
export DOTNET_ROOT=$cache/dotnet-8/lib/dotnet
[ -x "$DOTNET_ROOT/dotnet" ] || micromamba create -y -q -p "$cache/dotnet-8" -c conda-forge dotnet-sdk=8 >&2
export PATH=$DOTNET_ROOT:$PATH DOTNET_CLI_HOME=$cache/csharp/home
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
mkdir -p "$DOTNET_CLI_HOME"

# build PROJECT FOLDER [OPTION...] leaves FOLDER/bin/NAME/release/NAME.dll. It needs no NuGet feed,
# and leaves no server running.
build() {
    dotnet build "$1" -c Release --artifacts-path "$2" --source "$DOTNET_CLI_HOME" \
        --disable-build-servers -v quiet -clp:NoSummary "${@:3}" >&2
}
