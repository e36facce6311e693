#!/usr/bin/env bash
# Grades a folder of Cargo projects, and prints a table of marks as CSV.
#
# Usage: marks.sh SCRIPT SUBMISSIONS [FILE...]
# Each submission is built and run in a scratch copy, with this copy of graphwin and each FILE. Its
# own folder only gains report.tap, build.log and run.log. It runs with your own rights.
set -uo pipefail
if (($# < 2)); then
    echo "Usage: marks.sh SCRIPT SUBMISSIONS [FILE...]" >&2
    exit 2
fi
library=$(dirname "$(realpath "$0")")/..
script=$(realpath -e "$1") || exit 2
submissions=$(realpath -e "$2") || exit 2
shift 2
# One build folder, so that the library is compiled once for the whole class.
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$submissions/.build}")
export CARGO_TARGET_DIR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
copy=$scratch/submission

# The copies have new dates, so Cargo cannot take one student's build for another's of the same name.
copy_in() {
    cp -RL --no-preserve=mode "$@" "$copy"
}

build() (
    cd "$copy" &&
        cargo add --quiet graphwin --path "$library" --no-default-features &&
        cargo build --quiet
)

play() (
    cd "$copy" &&
        XDG_DATA_HOME=$scratch/data GRAPHWIN_SCRIPT=$script GRAPHWIN_REPORT=$1 \
            timeout 300 cargo run --quiet < /dev/null
)

echo "submission,passed,failed,result"
for folder in "$submissions"/*/; do
    name=$(basename "$folder")
    report=$folder/report.tap
    rm -rf "$copy" "$scratch/data"
    mkdir "$copy"
    for part in "$folder"*; do [[ $part == */target ]] || copy_in "$part"; done
    for file in "$@"; do copy_in "$file" || exit 2; done
    : > "$report"
    : > "$folder/run.log"
    result="does not build"
    if build 2> "$folder/build.log"; then
        play "$report" > "$folder/run.log" 2>&1
        status=$?
        # The script or a setting is at fault, and no student should lose marks for that.
        if ((status == 2)) && grep -A1 '^graphwin: ' "$folder/run.log" >&2; then
            exit 2
        fi
        case $status in
            0) result="all held" ;;
            1) result="see report.tap" ;;
            *) result="see run.log" ;;
        esac
        [[ -s $report ]] || result="no report; see run.log"
    fi
    # The name is quoted, and guarded so that a spreadsheet cannot take it for a formula.
    [[ $name == [=+@-]* ]] && name="'$name"
    echo "\"${name//\"/\"\"}\",$(grep -c '^ok' "$report"),$(grep -c '^not ok' "$report"),$result"
done
