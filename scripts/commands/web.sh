# Lint and test the JavaScript package and the playground; arguments go to Playwright
source scripts/web.sh
need build
has chromium || [[ -n ${CHROMIUM:-} ]] || need browser
build_playground
# The tests compare with the program.
configure develop
build develop bin/surefoot
status=0
npm run --silent lint || status=1
node --test bindings/js/test/*.test.js tests/release/*.test.js tests/release/programs/*.test.js || status=1
node_modules/.bin/playwright test --config playground "$@" || status=1
exit $status
