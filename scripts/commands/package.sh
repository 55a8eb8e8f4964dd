# Make the archive in build/, then use it, and FetchContent, from outside the checkout as a game would
source scripts/package.sh
need build package
configure default
build default bin/surefoot surefoot_c
check_package build
