#!/bin/sh
# Has a release write its files into a copy of VERSION/project, and keeps them in
# VERSION/written.tar.xz. Run it once for each release, with that release on the PATH:
#
#     tests/releases/record.sh 0.1.0
set -eu
release=$(cd "$(dirname "$0")/$1" && pwd)
[ "$(wiresmith --version)" = "wiresmith $1" ]
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cp -R "$release/project/." "$scratch"
cd "$scratch"

wiresmith generate
wiresmith init new
wiresmith import api/library.yaml --overlay api/library.overlay.yaml --out imported.yaml
wiresmith vendor add schema copies/shop
wiresmith vendor add schema copies/web --target typescript --only Orders
wiresmith vendor add schema copies/lines.py --only Line
wiresmith vendor add api/library.yaml copies/books --overlay api/library.overlay.yaml --only Shelf
wiresmith diff schema next --format json --fail-on none | python3 -c '
import json, sys
print("wiresmith_waivers: 1\nwaivers:")
for change in json.load(sys.stdin)["changes"]:
    if change["breaks"]:
        print(" ", json.dumps(change["key"]) + ": Accepted.")
' > wiresmith-waivers.yaml
wiresmith diff schema next > /dev/null

tar -cJf "$release/written.tar.xz" --owner=0 --group=0 \
    out new copies imported.yaml wiresmith-waivers.yaml
