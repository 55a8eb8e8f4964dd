# Build, then drive a character through the built-in course (the default)
need build
configure default
build default bin/surefoot
build/bin/surefoot run scenarios/course.toml --plot build/course.svg "$@"
say "the plot is $PWD/build/course.svg, and the program is $PWD/build/bin/surefoot"
