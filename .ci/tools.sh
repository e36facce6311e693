# What the other scripts here share. Each function installs only what is missing.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/graphwin-ci
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

# debian_packages NAME...
debian_packages() {
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u) != installed ]]; then
        local sudo=
        [[ $EUID == 0 ]] || sudo=sudo
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
    fi
}

# conda_packages FOLDER PROOF PACKAGE...: prints where they are. PROOF is a path that they bring.
conda_packages() {
    [[ -e $cache/$1/$2 ]] || micromamba create -q -y -p "$cache/$1" -c conda-forge "${@:3}" >&2 || return
    echo "$cache/$1"
}

# rust_toolchain VERSION TARGET: prints where it is. It is never put on PATH.
rust_toolchain() {
    conda_packages "rust-$1" "lib/rustlib/$2" "rust=$1" "rust-std-$2=$1"
}
