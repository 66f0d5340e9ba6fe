#!/usr/bin/env bash
# Unpacks Debian's own Godot 4 (suite "forky") and its libraries into a private folder, leaving the
# host's libc alone, and prints the editor's path. Needs a Debian host; needs no root.
#
#   unpack-godot.sh [DIR]    # DIR defaults to ~/.cache/godot-debian; a second call is instant
#
# DIR/bin/godot                     the editor; add --headless, or run it under xvfb-run for pictures
# DIR/bin/godot-template-release    export templates: name them as a preset's custom_template
# DIR/bin/godot-template-debug
set -euo pipefail

dir=${1:-${XDG_CACHE_HOME:-$HOME/.cache}/godot-debian}
root=$dir/root
lib=$root/usr/lib/$(uname -m)-linux-gnu

unpack() {
    local apt=$dir/apt mirror
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p)
    rm -rf "$apt" "$root"
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$root"
    : >"$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$apt/sources.list"
    local options=(-qq -oDir::Etc::sourcelist="$apt/sources.list" -oDir::Etc::sourceparts=/dev/null
        -oDir::State::Lists="$apt/lists" -oDir::State::status="$apt/status" -oDir::Cache="$apt"
        -oDir::Cache::archives="$apt/archives" -oDebug::NoLocking=1 -oAPT::Sandbox::User="$(id -un)"
        -oAcquire::Retries=3)
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install --yes --download-only --no-install-recommends \
        godot godot-template-debug godot-template-release libgl1 libglx-mesa0 patchelf
    for package in "$apt"/archives/*.deb; do dpkg-deb --extract "$package" "$root"; done
    rm -r "$apt"
}

# Points the engine at the private loader and libraries, and moves it to DIR/bin.
relocate() {
    local loader
    loader=$(echo "$lib"/ld-linux*.so.*)
    local patchelf=("$loader" --library-path "$lib" "$root/usr/bin/patchelf")
    # These carry a search path of their own, which would hide the private one.
    "${patchelf[@]}" --remove-rpath "$lib"/libpulse*.so.*.* "$lib"/pulseaudio/*.so "$lib"/libLLVM.so.*
    mkdir -p "$dir/bin"
    for name in godot-template-debug godot-template-release godot; do
        "${patchelf[@]}" --set-interpreter "$loader" --force-rpath --set-rpath "$lib:$lib/pulseaudio" \
            "$root/usr/bin/$name"
        mv "$root/usr/bin/$name" "$dir/bin/"
    done
}

if [[ ! -x $dir/bin/godot ]]; then
    unpack >&2
    relocate >&2
fi
echo "$dir/bin/godot"
