#!/usr/bin/env bash
# Gradescope runs this once, as root, to make its image. It installs Rust, and builds the grader and the library.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
# Gradescope may run a copy of this script, from another folder.
[[ -d $source/rubric ]] || source=/autograder/source
export PATH=$PATH:$HOME/.cargo/bin:/opt/graphwin-rust/cargo/bin

if ! command -v cc > /dev/null || ! command -v cargo > /dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y build-essential ca-certificates curl git
fi
if ! command -v cargo > /dev/null || [[ -d /opt/graphwin-rust ]]; then
    # Not in root's home, so that the user who builds submissions can read it.
    export RUSTUP_HOME=/opt/graphwin-rust/rustup CARGO_HOME=/opt/graphwin-rust/cargo
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path
fi

[[ -d $source/library ]] || git clone --depth 1 "$(cat "$source/library-url")" "$source/library"
cargo install --debug --locked --force --root "$source/grader" --path "$source/library" \
    --target-dir "$source/grader/build" --no-default-features --features command --bin graphwin
rm -rf "$source/grader/build"

# Grading some programs of our own now leaves the libraries built for all that come later.
export CARGO_TARGET_DIR=$source/build
sample=$(mktemp -d)
trap 'rm -rf "$sample"' EXIT
for version in 0.8 0.9 0.10; do
    "$source/grader/bin/graphwin" new "$sample/class/$version"
    printf '[dependencies.rand]\nversion = "%s"\n' $version >> "$sample/class/$version/Cargo.toml"
done
echo 'fn main() { let _ = graphwin::more::Sound::open("a.wav"); }' > "$sample/class/sound.rs"
"$source/grader/bin/graphwin" grade "$source/rubric/graphwin-rubric.txt" "$sample/class" \
    --library "$source/library" --out "$sample/marks" --no-sandbox
