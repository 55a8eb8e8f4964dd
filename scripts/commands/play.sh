# Build the playground and serve it on loopback, with a level, scenario or audit report if one is given
caller=$OLDPWD
source scripts/web.sh
build_playground
cd "$caller"
exec node "$root/playground/serve.js" "$@"
