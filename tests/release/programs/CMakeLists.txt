# The C program has a folder of its own, because enabling C changes how a folder names precompiled headers.
enable_language(C)
add_executable(release_game_in_c game.c)
surefoot_c_options(release_game_in_c)
# The release's headers hide today's, so the library is called as a binary of that time calls it.
target_include_directories(release_game_in_c BEFORE PRIVATE ../v1/c_headers)
add_test(NAME release_game_in_c COMMAND release_game_in_c)
