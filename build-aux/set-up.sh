# shellcheck shell=bash
# Functions that install what is missing, saying so first. Source this from the project's root.

BUILD_PACKAGES=(build-essential pkg-config gettext libgtk-4-dev libadwaita-1-dev libpulse-dev librsvg2-common)
# shellcheck disable=SC2034 # The test scripts use it.
WINDOW_TEST_PACKAGES=(
  adwaita-icon-theme at-spi2-core dbus dconf-service fonts-cantarell fonts-dejavu-core gir1.2-gtk-4.0
  imagemagick libgl1-mesa-dri locales mutter openbox pipewire poppler-utils python3-gi python3-pil python3-pytest
  python3-magic-wormhole-mailbox-server python3-pytest-xdist pulseaudio pulseaudio-utils
  x11-xkb-utils xdotool xvfb
)

fail() {
  echo "$*" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    su --command "$(printf '%q ' "$@")"
  fi
}

has_apt() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

need_packages() {
  local package missing=()
  has_apt || return 0
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}"
  as_root sh -c 'apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"' sh "${missing[@]}"
}

need_commands() {
  local name missing=()
  for name; do
    command -v "$name" >/dev/null || missing+=("$name")
  done
  ((${#missing[@]} == 0)) || fail "Please install these programs first: ${missing[*]}"
}

is_at_least() {
  [[ -n $1 && $(printf '%s\n' "$1" "$2" | sort --version-sort | head -n 1) == "$2" ]]
}

offered_version() {
  LC_ALL=C apt-cache policy "$1" | sed -n 's/ *Candidate: \([0-9].*\)/\1/p'
}

need_rust() {
  local wanted
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  has_rust() { is_at_least "$(cargo --version 2>/dev/null | cut -d ' ' -f 2)" "$wanted"; }
  has_rust && return
  export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
  hash -r
  has_rust && return
  if command -v rustup >/dev/null; then
    export RUSTUP_TOOLCHAIN=stable
    has_rust && return
    echo "Installing the stable Rust toolchain with rustup. Your default toolchain stays as it is."
    rustup toolchain install stable
  elif has_apt && ! command -v rustc >/dev/null && is_at_least "$(offered_version cargo-web)" "$wanted"; then
    # Debian keeps a current Rust under this name. It would replace an installed rustc.
    need_packages cargo-web rustc-web
  elif has_apt; then
    echo "Installing Rust with rustup into ~/.rustup and ~/.cargo, because Dáma needs $wanted or later."
    need_packages ca-certificates curl
    curl --proto '=https' --tlsv1.2 --silent --show-error --fail https://sh.rustup.rs |
      sh -s -- -y --no-modify-path
  fi
  has_rust || fail "Please install Rust $wanted or later first."
}

need_build_tools() {
  local missing=() name
  need_packages "${BUILD_PACKAGES[@]}"
  for name in cc pkg-config msgfmt glib-compile-resources glib-compile-schemas; do
    command -v "$name" >/dev/null || missing+=("$name")
  done
  pkg-config --atleast-version=4.8 gtk4 2>/dev/null || missing+=("GTK 4.8 or later, with its headers")
  pkg-config --atleast-version=1.2 libadwaita-1 2>/dev/null ||
    missing+=("libadwaita 1.2 or later, with its headers")
  pkg-config --exists libpulse-simple 2>/dev/null || missing+=("libpulse, with its headers")
  ((${#missing[@]} == 0)) || fail "Please install these first:$(printf '\n  %s' "${missing[@]}")"
  need_rust
}
