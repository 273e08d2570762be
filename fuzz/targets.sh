# Sourced by `check` and `run`, in this folder.
all_targets=(obj gltf maps scenario api routes saves)
cache="${SUREFOOT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/surefoot}"

# Sets `seeds` to the files that a target starts from. A list of calls needs none: any bytes are one.
find_seeds() {
    local fixtures=../crates/levels/tests/levels/fixtures
    case $1 in
        obj) seeds=(seeds/*.obj) ;;
        gltf) seeds=(seeds/*.gltf* "$fixtures"/*.gltf) ;;
        maps) seeds=(seeds/*.map "$fixtures"/*.{tmx,tmj,ldtk}) ;;
        scenario) seeds=(seeds/*.toml ../crates/scene/tests/scenes/*.toml) ;;
        *) seeds=() ;;
    esac
}
