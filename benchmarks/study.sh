#!/usr/bin/env bash
# Runs the study of docs/corpus-guide.md, and writes each step's commands, output and time into the guide's
# console blocks, in order. Read the prose afterwards: it comments on what they show.
#
#     benchmarks/study.sh riksdag_interpellations.txt.xz [DOCUMENTS_A_PERIOD]
set -euo pipefail
source=$(realpath "$1") size=${2:-2000} docs=$(realpath "$(dirname "$0")/../docs")
[ -z "${RAMVERK_DATA:-}" ] || RAMVERK_DATA=$(realpath "$RAMVERK_DATA")
cd "$(mktemp -d)"
trap 'rm -r "$PWD"' EXIT
export COLUMNS=104

# The file is in order of date, with an empty line between interpellations.
mkdir texts
xzcat "$source" > all.txt
total=$(awk -v RS= 'END { print NR }' all.txt)
awk -v RS= -v ORS='\n\n' -v size="$size" -v total="$total" \
    'NR <= size { print > "texts/early.txt" } NR > total - size { print > "texts/late.txt" }' all.txt

steps=0
step() {
    steps=$((steps + 1))
    for command in "$@"; do
        echo "\$ $command"
        TIMEFORMAT='(%1R s)'
        time eval "$command"
    done 2>&1 | tee "step$steps"
}
harm='--frame Cause_harm,Killing,Damaging,Attack'

step "grep -c '^\$' texts/*" 'ramverk parse texts --split-documents -o parsed.jsonl.gz'
step "ramverk search parsed.jsonl.gz --frame Cause_harm --role Victim --min-score 0.5 --top 6"
step "ramverk fillers parsed.jsonl.gz Victim,Patient $harm --top 8" \
    "ramverk fillers parsed.jsonl.gz Agent,Cause,Killer,Assailant Victim,Patient $harm --top 8"
step "ramverk count parsed.jsonl.gz --by file $harm"
step "ramverk compare parsed.jsonl.gz --where 'file=*early*' --against 'file=*late*' --top 15 --plot keyness.png"
step 'ramverk search parsed.jsonl.gz --frame Cause_harm -o harm.csv --excel'

mkdir -p "$docs/images"
cp keyness.png "$docs/images/keyness.png"
awk '/^```console$/ { print; n++; while ((getline line < ("step" n)) > 0) print line; inside = 1; next }
     /^```$/ { inside = 0 }
     !inside' "$docs/corpus-guide.md" > guide.md
cp guide.md "$docs/corpus-guide.md"
