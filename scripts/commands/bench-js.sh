# Time the JavaScript package beside Jolt.js and Rapier; the argument is one of OpenArena's maps
source scripts/web.sh
build_js
fetch_maps
node bindings/js/bench/speed.js build/maps/pak1-maps.pk3 "$@"
