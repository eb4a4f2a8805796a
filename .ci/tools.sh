# shellcheck shell=bash
# What .ci/editors and .ci/browser share: the binary under test, Node.js, Chromium and Playwright.

fail() {
  echo "error: $1" >&2
  exit 2
}

[[ ${SPECLS:-} == /* && -x $SPECLS ]] || fail "set SPECLS to the absolute path of a specls binary"
tools=${SPECLS_TOOLS:-$HOME/.cache/specls-tools}

# Installs conda-forge packages into $tools/NAME, unless just these are there already.
install() {
  local prefix=$tools/$1
  shift
  [[ -f $prefix/packages && $(<"$prefix/packages") == "$*" ]] && return
  command -v micromamba >/dev/null || fail "micromamba is not on PATH; it installs the tools from conda-forge"
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/packages"
}

install_chromium() {
  command -v chromium >/dev/null && return
  command -v apt-get >/dev/null || fail "chromium is not on PATH"
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    chromium fonts-dejavu-core >/dev/null
}

# code-server brings the Node.js that it needs, which also runs the TypeScript tests as they are.
install code-server code-server=4.114
export PATH=$tools/code-server/bin:$PATH
install_chromium
npm --prefix tests/editors ci --no-audit --no-fund
