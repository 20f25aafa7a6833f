#!/bin/sh
# Measures both engines beside @pkmn/sim, on one thread and the same workload, and prints the ratios.
# It needs node and npm. ORACLE_DIR names the oracle's folder; the argument is the seconds for each run.
set -eu
cd "$(dirname "$0")/.."
seconds=${1:-10}
ORACLE_DIR=$(cd "${ORACLE_DIR:-../shared/oracle}" && pwd)
export ORACLE_DIR

mkdir -p .build/peer
[ -d .build/peer/node_modules/@pkmn/sim ] || npm install --silent --prefix .build/peer @pkmn/sim@0.10.11
peer=$(cd .build/peer && node "$ORACLE_DIR/peer-bench.mjs" "$seconds")
ours=$(go test ./battle -run '^$' -bench RandomBattles -benchtime "${seconds}s" -cpu 1)
printf '%s\n%s\n' "$peer" "$ours"

for engine in engine1 engine2; do
	theirs=$(node -p "JSON.parse(process.argv[1]).$engine.turns_per_s" "$peer")
	echo "$ours" | awk -v engine="$engine" -v theirs="$theirs" '$1 ~ engine {
		for (i = 2; i <= NF; i++) if ($i == "turns/s") rate = $(i - 1)
		printf "%s: %d turns/s against %d, %d times the peer\n", engine, rate, theirs, rate / theirs
	}'
done
