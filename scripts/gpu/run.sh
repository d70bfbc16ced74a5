# Runs the checks that scripts/gpu.js has built beside this file.
cd "$(dirname "$0")" || exit
for folder in */; do ./compare "${folder%/}"; done
./accuracy 1000000
./special-values
