/* Loaded into every program of a build. It logs the compilers' commands, and may hand them to the stand-in. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char COMPILER[] = "^(.*-)?(nvcc|hipcc|gcc|g[+][+]|cc|c[+][+]|clang|clang[+][+]|icpx)(-[0-9.]+)?$";
static const char GCC[] = "^(.*-)?(gcc|g[+][+]|cc|c[+][+])(-[0-9.]+)?$";
static const char LINKS_NOTHING[] = "^(-[cES]|-MM?|-fsyntax-only|--version|-dump.*|--?print-.*|-)$";

static int matches(const char *pattern, const char *text) {
  regex_t compiled;
  if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB)) return 0;
  int found = !regexec(&compiled, text, 0, 0, 0);
  regfree(&compiled);
  return found;
}

static int is_link(char **argv) {
  while (*++argv)
    if (**argv == '-' && matches(LINKS_NOTHING, *argv)) return 0;
  return 1;
}

static const char *base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

static void put(FILE *log, const char *word) {
  if (word) fputs(word, log);
  fputc(0, log);
}

/* Ninja removes a response file after its command, and a script may write it anew. A pipe can be read only once. */
static void keep_response_file(const char *log, char **argv, int index) {
  char *word = argv[index], *name = NULL, copy[PATH_MAX + 16];
  if (*word == '@') name = word + 1;
  else if (!strncmp(word, "--options-file=", 15) || !strncmp(word, "-optf=", 6)) name = strchr(word, '=') + 1;
  else if (!strcmp(argv[index - 1], "--options-file") || !strcmp(argv[index - 1], "-optf")) name = word;
  struct stat status;
  if (!name || stat(name, &status) || !S_ISREG(status.st_mode)) return;
  snprintf(copy, sizeof copy, "%s.%d", log, index);
  FILE *from = fopen(name, "r"), *to = from ? fopen(copy, "w") : NULL;
  for (int byte; to && (byte = fgetc(from)) != EOF;) fputc(byte, to);
  if (from) fclose(from);
  if (to) fclose(to);
}

static void record(const char *folder, const char *program, char **argv) {
  char path[PATH_MAX], directory[PATH_MAX];
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  snprintf(path, sizeof path, "%s/%012ld%09ld-%d.command", folder, (long)now.tv_sec, now.tv_nsec, (int)getpid());
  FILE *log = fopen(path, "w");
  if (!log) return;
  put(log, getcwd(directory, sizeof directory));
  put(log, program);
  put(log, getenv("NVCC_PREPEND_FLAGS"));
  put(log, getenv("NVCC_APPEND_FLAGS"));
  put(log, getenv("NVCC_CCBIN"));
  put(log, getenv("INCLUDES"));
  put(log, getenv("PATH"));
  put(log, getenv("CPATH"));
  put(log, getenv("CPLUS_INCLUDE_PATH"));
  for (int index = 0; argv[index]; index++) {
    put(log, argv[index]);
    if (index > 0) keep_response_file(path, argv, index);
  }
  fclose(log);
}

/* glibc passes a constructor the arguments of main. */
__attribute__((constructor)) static void intercept(int argc, char **argv) {
  const char *folder = getenv("CLANGIFY_LOG");
  if (!folder || argc < 1 || getenv("CLANGIFY_INSIDE")) return;
  char program[PATH_MAX] = {0};
  if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) return;
  /* A launcher such as ccache may go by a compiler's name. The compiler that it starts comes here too. */
  if (!matches(COMPILER, base_name(program))) return;

  record(folder, program, argv);
  /* What a compiler runs is no part of the build. */
  setenv("CLANGIFY_INSIDE", "1", 1);
  char *node = getenv("CLANGIFY_NODE");
  int is_nvcc = !strcmp(base_name(program), "nvcc");
  if (!node || !(is_nvcc || (matches(GCC, base_name(program)) && is_link(argv)))) return;
  if (is_nvcc) setenv("CLANGIFY_NVCC", program, 1);
  char **words = calloc(argc + 3, sizeof *words), **next = words;
  *next++ = node;
  *next++ = getenv(is_nvcc ? "CLANGIFY_STAND_IN" : "CLANGIFY_HOST_LINK");
  if (!is_nvcc) *next++ = program;
  memcpy(next, argv + 1, (argc - 1) * sizeof *words);
  execv(node, words);
  perror("clangify: cannot run the stand-in for nvcc");
  _exit(127);
}
