#!/usr/bin/env bash
# Gradescope runs this once, as root, to make its image. It installs Rust, and builds the grader and the library.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
# Gradescope may run a copy of this script, from another folder.
[[ -d $source/rubric ]] || source=/autograder/source
export PATH=$PATH:$HOME/.cargo/bin

if ! command -v cc > /dev/null || ! command -v cargo > /dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y build-essential ca-certificates curl git
fi
if ! command -v cargo > /dev/null; then
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
fi

[[ -d $source/library ]] || git clone --depth 1 "$(cat "$source/library-url")" "$source/library"
cargo install --debug --locked --force --root "$source/grader" --path "$source/library" \
    --target-dir "$source/grader/build" --no-default-features --features command --bin graphwin
rm -rf "$source/grader/build"

# Grading one program now leaves the library built for all that come later.
sample=$(mktemp -d)
trap 'rm -rf "$sample"' EXIT
"$source/grader/bin/graphwin" new "$sample/class/first"
echo 'expect windows 1' > "$sample/script.txt"
CARGO_TARGET_DIR=$source/build "$source/grader/bin/graphwin" grade "$sample/script.txt" "$sample/class" --out "$sample/marks"
