#!/usr/bin/env bash
# Grades a folder of Cargo projects with a plain script, and prints a table of marks as CSV.
# Usage: marks.sh SCRIPT SUBMISSIONS [FILE...]
exec cargo run --quiet --manifest-path "$(dirname "$(realpath "$0")")/../Cargo.toml" --bin graphwin -- marks "$@"
