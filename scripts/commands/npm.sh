# Build the JavaScript package, as a tarball in build/
source scripts/web.sh
build_js
echo "$PWD/build/$(npm pack --workspace bindings/js --pack-destination build --silent)"
