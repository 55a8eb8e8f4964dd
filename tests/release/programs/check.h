/* The one assertion of the C and C++ programs. Each program is one source file. */
#ifndef RELEASE_CHECK_H
#define RELEASE_CHECK_H

#include <stdio.h>

static int failures = 0;

static void check(int passed, const char* file, int line, const char* text) {
  if (!passed) {
    fprintf(stderr, "%s:%d: this no longer holds: %s\n", file, line, text);
    ++failures;
  }
}

#define CHECK(...) check(!!(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)

#endif
