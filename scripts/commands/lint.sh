# Check the format and the Markdown links, and run clang-tidy, on everything or on the given files and folders
need build test engines lint
fetch_jolt
configure develop
status=0
git ls-files -z --cached --others --exclude-standard -- "$@" | { grep -zE '\.(c|h|cpp|hpp)$' || true; } |
  xargs -0 -r clang-format --dry-run --Werror || status=1
python3 scripts/check_links.py "$@" || status=1
python3 scripts/tidy.py build "$@" || status=1
exit $status
