#!/usr/bin/env bash
# Spreads a match over machines with GNU parallel, and reports on the whole.
# Every machine needs the engines, and nebuta on its PATH or where NEBUTA says.
set -euo pipefail

usage() {
    echo "usage: $0 --sshloginfile FILE [--shards N] [--tries N] [--out FOLDER] -- MATCH-ARGUMENTS..." >&2
    exit 2
}

logins='' shards=16 tries=3 folder=cluster nebuta=${NEBUTA:-nebuta}
while [[ ${1:-} != -- ]]; do
    (($# >= 2)) || usage
    case $1 in
        --sshloginfile) logins=$2 ;;
        --shards) shards=$2 ;;
        --tries) tries=$2 ;;
        --out) folder=$2 ;;
        *) usage ;;
    esac
    shift 2
done
shift
[[ -r $logins && $shards =~ ^[1-9][0-9]*$ && $tries =~ ^[1-9][0-9]*$ ]] || usage
logins=$(realpath "$logins")

# A second run plays only the shards that are missing, so it must be the same match.
match=$(printf '%q ' "$nebuta" match "$@")
mkdir -p "$folder"
[[ -e $folder/settings ]] || echo "$shards $match" >"$folder/settings"
if [[ $(<"$folder/settings") != "$shards $match" ]]; then
    echo "$folder holds another match; name a new folder with --out" >&2
    exit 2
fi

missing=()
for ((shard = 1; shard <= shards; shard++)); do
    [[ -e $folder/shard-$shard.jsonl ]] || missing+=("$shard")
done

# The exit status of a match that was played to its end without an engine that did not start.
withdrawn=4
# The records come home on standard output, and only from a shard that was finished.
job="d=\$(mktemp -d) && trap 'rm -r \"\$d\"' EXIT &&"
job+=" { $match --shard {}/$shards --out \"\$d/games\" >&2 || [ \$? = $withdrawn ]; } && cat \"\$d/games\""
if ((${#missing[@]})); then
    # What an earlier run left must not speak for this one, in which parallel may not even start.
    rm -f "$folder"/output-*
    : >"$folder/jobs.tsv"
    parallel --sshloginfile "$logins" --retries "$tries" --joblog "$folder/jobs.tsv" \
        --results "$folder/output-{}" "$job" ::: "${missing[@]}" >/dev/null 2>"$folder/parallel.log" || true
    # The log's columns: number, host, start, time, sent, received, exit status, signal.
    while read -r number; do
        mv "$folder/output-${missing[number - 1]}" "$folder/shard-${missing[number - 1]}.jsonl"
    done < <(awk -F '\t' 'NR > 1 && $7 == 0 && $8 == 0 { print $1 }' "$folder/jobs.tsv")
fi

for ((shard = 1; shard <= shards; shard++)); do
    if [[ ! -e $folder/shard-$shard.jsonl ]]; then
        tail -n 3 "$folder/parallel.log" >&2
        echo "shard $shard was not finished; the same command goes on with the missing shards" >&2
        exit 2
    fi
done
rm -f "$folder"/output-*
"$nebuta" report "$folder"/shard-*.jsonl
if grep -q '"withdrawn":\[' "$folder"/shard-*.jsonl; then exit "$withdrawn"; fi
