#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET...]]: builds one fuzzer for every target in fuzz/, and runs one a core.
set -euo pipefail
seconds=${1:-300}
host=$(rustc --print host-tuple)

# The code is safe Rust, so coverage and overflow checks are enough, and those need no nightly compiler.
flags=(--cfg fuzzing -Coverflow-checks -Cpasses=sancov-module)
for option in level=3 inline-8bit-counters pc-table trace-compares; do flags+=("-Cllvm-args=-sanitizer-coverage-$option"); done
RUSTFLAGS=${flags[*]} cargo build --release --locked --no-default-features --features fuzz --bin fuzz --target "$host"

fuzzer=$PWD/target/$host/release/fuzz
mkdir -p target/fuzz
cd target/fuzz
"$fuzzer" 2>seeds.log
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || for folder in corpus/*; do targets+=("${folder#corpus/}"); done

fuzz() {
  # Other programs' files reach what the seeds do not, such as Draco and meshopt.
  [ ! -d "${VANTAGE_DATA:-}/formats/$1" ] || find "$VANTAGE_DATA/formats/$1" -type f -size -16k -exec cp {} "corpus/$1" \;
  # Memory that a header only claims then ends the run, even if it is never touched. macOS has no such limit.
  ulimit -v 2000000 2>/dev/null || true
  local status=0 TIMEFORMAT='%0R s, %0U s of CPU'
  { time VANTAGE_FUZZ_TARGET=$1 "$fuzzer" "corpus/$1" -max_total_time="$seconds" -timeout=300 -print_final_stats=1 \
    -artifact_prefix="$1-" || status=$?; } >"$1.log" 2>&1
  echo "$1: $(sed -n 's/^stat::number_of_executed_units: *//p' "$1.log") inputs in $(tail -n 1 "$1.log")"
  [ $status = 0 ] || echo "$1: FAILED; see target/fuzz/$1.log"
  return $status
}

export -f fuzz
export fuzzer seconds
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'fuzz "$1"' fuzz
