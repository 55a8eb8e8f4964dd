# Build the Godot 4 add-on, its zip and a demo in build/godot; or: ./run godot demo, editor, test or bench
source scripts/godot/steps.sh
action=${1:-all}
shift || true
case $action in
  all)
    build_addon linux windows
    say "the add-on is in build/godot/addons/surefoot and build/godot/surefoot-godot.zip"
    say "play the demo with: ./run godot demo"
    ;;
  fetch) fetch_godot ;;
  demo) build_addon linux && "$godot" --path build/godot/demo "$@" ;;
  editor) build_addon linux && "$godot" --path build/godot/demo --editor "$@" ;;
  test) build_addon linux && test_addon "$@" ;;
  bench) build_addon linux && bench_addon "$@" ;;
  *) fail "'./run godot' takes demo, editor, test, bench, fetch or nothing, not '$action'" ;;
esac
