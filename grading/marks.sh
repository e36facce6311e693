#!/usr/bin/env bash
# Grades a folder of Cargo projects, and prints a table of marks as CSV.
#
# Usage: marks.sh SCRIPT SUBMISSIONS [FILE...]
# Each FILE is copied into the scratch folder in which a submission runs. Each report is kept as
# report.tap in its submission's folder. Submissions are built and run with your own rights.
set -uo pipefail
if (($# < 2)); then
    echo "Usage: marks.sh SCRIPT SUBMISSIONS [FILE...]" >&2
    exit 2
fi
script=$(realpath -e "$1") || exit 2
submissions=$(realpath -e "$2") || exit 2
shift 2
# One build folder, so that the library is compiled once for the whole class.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$submissions/.build}

echo "submission,passed,failed,result"
for folder in "$submissions"/*/; do
    name=$(basename "$folder")
    report=$folder/report.tap
    scratch=$(mktemp -d)
    : > "$report"
    for file in "$@"; do cp "$file" "$scratch" || exit 2; done
    result="does not build"
    # Cargo goes by dates, and must not take one student's build for another's of the same name.
    find "$folder" -name '*.rs' -exec touch {} +
    if cargo build --quiet --manifest-path "$folder/Cargo.toml" 2> "$folder/build.log"; then
        (cd "$scratch" && XDG_DATA_HOME=$scratch GRAPHWIN_SCRIPT=$script GRAPHWIN_REPORT=$report \
            timeout 300 cargo run --quiet --manifest-path "$folder/Cargo.toml" < /dev/null > "$folder/run.log" 2>&1)
        case $? in
            0) result="all held" ;;
            1) result="see report.tap" ;;
            *) result="see run.log" ;;
        esac
        [[ -s $report ]] || result="no report; see run.log"
    fi
    rm -rf "$scratch"
    # The name is quoted, and guarded so that a spreadsheet cannot take it for a formula.
    [[ $name == [=+@-]* ]] && name="'$name"
    echo "\"${name//\"/\"\"}\",$(grep -c '^ok' "$report"),$(grep -c '^not ok' "$report"),$result"
done
