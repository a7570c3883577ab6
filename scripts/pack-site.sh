#!/usr/bin/env bash
# Trunk runs this on what it has built. It compresses each file and names it by its hash, lists them all in index.html,
# and writes vantage.html, which is that page with the files inside. www/files.js reads both forms.
set -euo pipefail
cd "$TRUNK_STAGING_DIR"

sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d' ' -f1; }
base64_of() { base64 <"$1" | tr -d '\n'; }
size_of() { echo $(($(wc -c <"$1"))); }

level=-1
if [ "$TRUNK_PROFILE" = release ]; then level=-9; fi

# The page's two pictures go inside it, so that it shows with no other file.
sed -e "s|icon\.svg|data:image/svg+xml;base64,$(base64_of "$TRUNK_SOURCE_DIR/www/icon.svg")|" \
  -e "s|poster\.webp|data:image/webp;base64,$(base64_of "$TRUNK_SOURCE_DIR/www/poster.webp")|" index.html >template.html
rm index.html

# These are compiled into the workers, or serve only the training.
rm -f static/*.vnet static/*.vexp static/modelnet10-validation.txt

entries=() paths=() addresses=()
while read -r path; do
  # Hosts take ".gz" to mean that the browser should unpack the file, and then its hash could not be checked.
  gzip -n "$level" <"$path" >"$path.gzip"
  hash=$(sha256 <"$path.gzip")
  address=$path.${hash:0:12}.gzip
  mv "$path.gzip" "$address"
  rm "$path"
  entries+=("\"$path\":{\"address\":\"$address\",\"sha256\":\"$hash\",\"size\":$(size_of "$address")}")
  # The starter only shortens a download, so the single file does without it.
  if [[ $path != starter* ]]; then paths+=("$path") addresses+=("$address"); fi
done <<<"$(find . -type f ! -name service-worker.js ! -path ./static/README.md | cut -c3- | LC_ALL=C sort)"

manifest=$(IFS=, && echo "{${entries[*]}}")
gzip -dc template.html.*.gzip | sed "s|id=\"manifest\"></script>|id=\"manifest\">$manifest</script>|" >index.html
{
  sed -e 's|^<html |<html data-whole |' -e '/^ *<\/body>/,$d' index.html
  for file in "${!paths[@]}"; do
    printf '<script type="application/gzip" data-path="%s">' "${paths[file]}"
    base64_of "${addresses[file]}"
    echo '</script>'
  done
  echo '</body></html>'
} >vantage.html
