#!/usr/bin/env bash
# Runs cluster.sh on parallel's local login, loses a shard once, and compares with the whole match.
# Then parallel fails to start, which must not pass for a finished match.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install_packages.sh parallel
cargo build --quiet --features train
nebuta=$PWD/target/debug/nebuta
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

echo : >"$scratch/logins"
cat >"$scratch/flaky" <<END
#!/bin/sh
case "\$*" in *"--shard 2/3"*) mkdir "$scratch/lost" 2>/dev/null && echo half a line && exit 255 ;; esac
exec "$nebuta" "\$@"
END
chmod +x "$scratch/flaky"

match=(--variant hexachess3 --games 21 --seed 5 --engine "name=it's {} new" depth=2 --engine name=old depth=1)
NEBUTA=$scratch/flaky scripts/cluster.sh --sshloginfile "$scratch/logins" --shards 3 --out "$scratch/shards" \
    -- "${match[@]}" >"$scratch/merged"
"$nebuta" match "${match[@]}" --out "$scratch/whole.jsonl" >"$scratch/whole" 2>/dev/null

[[ -d $scratch/lost ]]
diff --ignore-matching-lines '^mean time' "$scratch/whole" "$scratch/merged"
without_times() { sed 's/"time":[0-9]*//g' "$@" | sort; }
diff <(without_times "$scratch/whole.jsonl") <(without_times "$scratch"/shards/shard-*.jsonl)
echo "the shards equal the whole match"

# As after a run that lost shard 2: its output is there, and the log's first job went well.
head -n 1 "$scratch/shards/shard-2.jsonl" >"$scratch/shards/output-2"
rm "$scratch/shards/shard-2.jsonl"
mkdir "$scratch/broken"
ln -s "$(type -P false)" "$scratch/broken/parallel"
status=0
PATH=$scratch/broken:$PATH NEBUTA=$scratch/flaky scripts/cluster.sh --sshloginfile "$scratch/logins" --shards 3 \
    --out "$scratch/shards" -- "${match[@]}" 2>"$scratch/complaint" || status=$?
((status == 2))
grep 'shard 2 was not finished' "$scratch/complaint"

# A withdrawn engine costs no shard, and the exit status still tells of it.
status=0
NEBUTA=$nebuta scripts/cluster.sh --sshloginfile "$scratch/logins" --shards 2 --out "$scratch/withdrawn" \
    -- "${match[@]}" --engine name=absent cmd=./absent >"$scratch/rest" || status=$?
((status == 4))
grep 'hexachess3: 21 games' "$scratch/rest"
grep 'absent is withdrawn' "$scratch/rest"
