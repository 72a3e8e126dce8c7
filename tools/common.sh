# shellcheck shell=bash
# What the scripts in this folder share. They source it from the checkout's root.

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

# install_packages GROUP...: installs what is missing from those groups of tools/packages.
install_packages() {
  local group name wanted=() missing=() as_root=()
  while read -r group name; do
    if [[ -n $name && " $* " == *" $group "* ]]; then wanted+=("$name"); fi
  done <tools/packages
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed. Needed, by their Debian names: ${wanted[*]}" >&2
    return
  fi
  for name in "${wanted[@]}"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$name" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$name")
  done
  if ((${#missing[@]} == 0)); then return; fi
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One broken source fails the update, though the packages may well come from another.
  "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists that there are." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# install_from_conda NAME PACKAGE...: makes .tools/NAME from conda-forge, for what Debian does not have.
install_from_conda() {
  local folder=$PWD/.tools/$1
  shift
  if [[ -f $folder/.complete && $(<"$folder/.complete") == "$*" ]]; then return; fi
  command -v micromamba >/dev/null ||
    die "micromamba is needed to install $* from conda-forge; put it on the PATH and run this again"
  rm -rf "$folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
  echo "$*" >"$folder/.complete"
}

# configure FOLDER [-DOPTION=VALUE]...: sets a build folder up, or changes the options of one that exists.
configure() {
  if [[ ! -f $1/build.ninja ]]; then
    meson setup "$@"
  elif (($# > 1)); then
    meson configure "$@"
  fi
}
