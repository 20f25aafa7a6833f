#!/bin/bash
# Measures both engines beside those of 1.0.0, on the same battles, and fails if one has under 0.9 of that speed.
# The two take turns and CPU time is counted, so a busy machine does for it. The argument is the number of rounds.
set -euo pipefail
cd "$(dirname "$0")/.."
release=f3db029
rounds=${1:-21}
work=$PWD/.build/since-release

rm -rf "$work"
mkdir -p "$work"
git archive "$release" battle go.mod go.sum | tar -x -C "$work"
(cd "$work" && go test -c -o then.test ./battle)
go test -c -o "$work/now.test" ./battle

# run prints the turns in a battle, then the CPU seconds that the battles took.
run() {
	local TIMEFORMAT=%3U
	{ time "$work/$1.test" -test.run '^$' -test.bench "RandomBattles/$2" -test.benchtime 20000x -test.cpu 1; } 2>&1 |
		awk '{ for (i = 2; i <= NF; i++) if ($i == "turns/battle") turns = $(i - 1) } END { print turns, $1 }'
}

cd battle
for engine in engine1 engine2; do
	for _ in $(seq "$rounds"); do
		echo "$(run then "$engine") $(run now "$engine")"
	done | awk '$1 != $3 { print "the battles differ: " $0 > "/dev/stderr"; exit 1 } { print $2 / $4 }' | sort -n | awk -v engine="$engine" '
		{ ratio[NR] = $1 }
		END {
			median = ratio[int((NR + 1) / 2)]
			printf "%s: %.2f of the speed of 1.0.0 (median of %d rounds, from %.2f to %.2f)\n", engine, median, NR, ratio[1], ratio[NR]
			exit median < 0.9
		}'
done
rm -rf "$work"
