# shellcheck shell=bash
# Installs the tools that the other scripts need, and builds. They source it from the project's root.

# Installing takes a lock there, since two of the scripts may run at once.
TOOLS=$PWD/.tools

# Installs the Debian packages that are missing.
need_debian() {
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  mkdir -p "$TOOLS"
  flock "$TOOLS/apt.lock" "${as_root[@]}" apt-get update -qq
  flock "$TOOLS/apt.lock" "${as_root[@]}" \
    env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs conda-forge's package NAME at VERSION under $TOOLS/NAME-VERSION.
need_conda() {
  local prefix=$TOOLS/$1-$2
  mkdir -p "$TOOLS"
  compgen -G "$prefix/conda-meta/$1-$2*.json" >/dev/null ||
    flock "$TOOLS/conda.lock" micromamba create --yes --prefix "$prefix" -c conda-forge "$1=$2" >/dev/null
}

# Installs a directory's locked npm packages, unless they are newer than the lock file.
need_npm() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] ||
    npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund
}

need_server_build() {
  need_debian build-essential cmake libuv1-dev libcjson-dev libtree-sitter-dev libiberty-dev libxxhash-dev
}

# Builds $ONLY_TARGETS or all in DIRECTORY with the given CMake options, and runs the tests there that
# match $ONLY_TESTS.
build_and_test() {
  local directory=$1 targets
  shift
  read -ra targets <<<"${ONLY_TARGETS:-all}"
  need_conda spirv-tools 2026.4
  cmake -S . -B "$directory" -DIR_LSP_TESTS=ON -DIR_LSP_WERROR=ON "$@" >/dev/null
  cmake --build "$directory" --parallel "$(nproc)" --target "${targets[@]}" >"$directory/build.log" ||
    { cat "$directory/build.log" && false; }
  PATH=$TOOLS/spirv-tools-2026.4/bin:$PATH \
    ctest --test-dir "$directory" --parallel "$(nproc)" --output-on-failure --tests-regex "${ONLY_TESTS:-.}"
}

# Sets NVIM_OLDEST and NVIM_NEWEST.
need_neovim() {
  need_conda nvim 0.11.7
  need_conda nvim 0.12.2
  export NVIM_OLDEST=$TOOLS/nvim-0.11.7/bin/nvim NVIM_NEWEST=$TOOLS/nvim-0.12.2/bin/nvim
}

# Sets CODE_SERVER.
need_vscode() {
  need_debian chromium fonts-dejavu-core
  need_conda code-server 4.114
  need_npm tests/editors
  export CODE_SERVER=$TOOLS/code-server-4.114/bin/code-server
}
