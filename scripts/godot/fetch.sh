#!/bin/sh
# Unpacks Debian unstable's Godot, and the libraries it needs, into DIR. Installs nothing into the system.
# Leaves DIR/godot: offline, with its settings and export templates in DIR. DIR cannot be moved afterwards.
set -eu
mkdir -p "${1:?usage: fetch.sh DIR}"
dir=$(realpath "$1") && apt=$dir/apt && root=$dir/root

mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
  awk '$1 !~ /security/ && $2 ~ /\/debian\/?$/ { print $2; exit }')
[ -n "$mirror" ] || { echo "apt has no Debian mirror configured" >&2; exit 1; }

# An apt state in which nothing is installed, so that it downloads the whole closure.
mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$apt/parts" "$root"
: >"$apt/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$apt/sources.list"
sid() {
  apt-get -qq -o Dir::Etc::sourcelist="$apt/sources.list" -o Dir::Etc::sourceparts="$apt/parts" \
    -o Dir::State::lists="$apt/lists" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}
sid update --error-on=any
sid install --download-only --no-install-recommends \
  godot godot-template-debug godot-template-release libgl1 patchelf
for deb in "$apt"/archives/*.deb; do dpkg -x "$deb" "$root"; done
rm -rf "$apt"

# Point the programs at the folder's own loader and libraries. A wrapper that ran ld.so would make Godot
# take ld.so for itself, which breaks the editor's Play button and an exported game's search for its .pck.
lib=$(dirname "$root"/usr/lib/*/libc.so.6) && loader=$(echo "$lib"/ld-linux*.so.*)
patchelf() { "$loader" --library-path "$lib" "$root/usr/bin/patchelf" "$@"; }
patchelf --remove-rpath "$lib"/libpulse.so.0 "$lib"/libLLVM.so.*  # their own would hide the program's
patchelf --set-interpreter "$loader" "$root"/usr/bin/godot*
patchelf --force-rpath --set-rpath "$lib:$lib/pulseaudio" "$root"/usr/bin/godot*
ln -sf root/usr/bin/godot "$dir/godot"

# Self-contained mode: the editor keeps its files beside the program, and not in the home folder.
version=$("$dir/godot" --version) && data=$root/usr/bin/editor_data
templates=$data/export_templates/$(echo "$version" | grep -o '^[0-9.]*stable')
mkdir -p "$templates" && : >"$root/usr/bin/_sc_"
for kind in debug release; do
  ln -sf "$root/usr/bin/godot-template-$kind" "$templates/linux_$kind.$(uname -m | sed s/aarch64/arm64/)"
done
printf '[gd_resource type="EditorSettings" format=3]\n[resource]\nnetwork/connection/network_mode = 0\n' \
  >"$data/editor_settings-$(echo "$version" | cut -d. -f1,2).tres"
echo "$version"
