// A guest that counts its moves, and misbehaves as "unruly do WHAT" asks. The tests
// vary it with the macros below.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wasi/api.h>

#ifndef ID
#define ID "unruly"
#endif
#ifndef TITLE
#define TITLE "Unruly"
#endif
#ifndef PUZZLE
#define PUZZLE "1"
#endif
#ifndef OTHER_PUZZLE
#define OTHER_PUZZLE return say("{\"Error\":\"not my puzzle\"}")
#endif
#ifndef RULES
#define RULES "0"
#endif

__attribute__((import_module("parlor_v1"), import_name("read"))) void parlor_read(char *to);
__attribute__((import_module("parlor_v1"), import_name("write"))) void parlor_write(const char *from, int size);

static char request[1 << 16], page[1 << 16];
static int moves, plays, old_moves, spoilt;
static volatile int sink;

static void say(const char *json) { parlor_write(json, strlen(json)); }
static int has(const char *part) { return strstr(request, part) != NULL; }
#define ASKED(what) has("\"Args\":\"" what "\"")

static void refuse(const char *words) {
	say("{\"Refusal\":[{\"Line\":[{\"Text\":\"");
	say(words);
	say("\"}]}]}");
}

__attribute__((noinline)) static void descend(void) { if (sink >= 0) descend(); sink = 0; }

// It has no loop and is never deep, but would take centuries.
__attribute__((noinline)) static void branch(int depth) {
	if (depth) { branch(depth - 1); branch(depth - 1); }
	sink = 0;
}

static void look_around(void) {
	__wasi_size_t variables = 9, args = 9, size;
	__wasi_prestat_t folder;
	__wasi_timestamp_t now = 0;
	__wasi_fd_t fd;
	unsigned long long random = 0;
	int open = 0;
	(void)!__wasi_environ_sizes_get(&variables, &size);
	(void)!__wasi_args_sizes_get(&args, &size);
	(void)!__wasi_clock_time_get(__WASI_CLOCKID_REALTIME, 0, &now);
	(void)!__wasi_random_get((uint8_t *)&random, sizeof random);
	for (int i = 3; i < 16; i++) {
		__wasi_fdstat_t stat;
		open += !__wasi_fd_prestat_get(i, &folder) + !__wasi_fd_fdstat_get(i, &stat) + !__wasi_path_open(i, 0, ".", 0, 0, 0, 0, &fd);
	}
	snprintf(page, sizeof page, "variables=%lu args=%lu open=%d year=%llu random=%llx.", variables, args, open,
	         1970 + now / 1000000000 / 31556952 + (now / 1000000000 % 31556952 > 31000000), random);
	refuse(page);
}

static void play(void) {
	plays++;
#ifdef OLD_MOVE
	if (ASKED("well")) { old_moves++; OLD_MOVE; }
#endif
	if (ASKED("loop")) for (;;) sink++;
	if (ASKED("recurse")) descend();
	if (ASKED("branch")) branch(62);
	if (ASKED("hoard")) { while (__builtin_wasm_memory_grow(0, 16) != (size_t)-1) {} abort(); }
	if (ASKED("exit")) exit(0);
	if (ASKED("trap")) abort();
	if (ASKED("flood")) for (;;) parlor_write(page, sizeof page);
	if (ASKED("print")) for (;;) fwrite(page, 1, sizeof page, stdout);
	if (ASKED("stray")) parlor_write((char *)0xfffffff0, 64);
	if (ASKED("rubbish")) return say("\x1b[2J\xff{");
	if (ASKED("nothing")) return;
	if (ASKED("error")) { moves += 100; return say("{\"Error\":\"half a move\"}"); }
	if (ASKED("spoil")) { spoilt = 1; return say("{\"Error\":\"with a lock held\"}"); }
	if (ASKED("look")) return look_around();
	if (ASKED("escape")) return refuse("\\u001b[2J<b>one\\r\\ntwo");
	if (ASKED("plays")) { snprintf(page, sizeof page, "plays=%d.", plays); return refuse(page); }
	if (ASKED("old")) { snprintf(page, sizeof page, "old=%d.", old_moves); return refuse(page); }
	moves = ASKED("sulk") ? -1 : moves + 1;
	say("{}");
}

__attribute__((export_name("parlor_call"))) void parlor_call(int size) {
	parlor_read(request);
	request[size] = 0;
	if (spoilt) return say("{\"Error\":\"still locked\"}");
	if (has("\"Op\":\"info\"")) {
		say("{\"Info\":{\"ID\":\"" ID "\",\"Title\":\"" TITLE "\",\"RulesNumber\":" RULES ",\"Daily\":true,"
		    "\"Verbs\":[{\"Name\":\"do\",\"Args\":\"WHAT\",\"Help\":\"Misbehave\",\"Example\":\"well\"}]}}");
	} else if (has("\"Op\":\"deal\"")) {
#ifdef BROKEN
		abort();
#endif
		say("{\"Puzzle\":" PUZZLE "}");
	} else if (has("\"Op\":\"start\"")) {
		if (!has("\"Puzzle\":" PUZZLE)) OTHER_PUZZLE;
		moves = 0;
		say("{}");
	} else if (has("\"Op\":\"play\"")) {
		play();
	} else if (has("\"Op\":\"view\"")) {
		if (moves < 0) abort();
		snprintf(page, sizeof page, "{\"View\":{\"Board\":[{\"Line\":[{\"Text\":\"" TITLE " counts %d.\",\"Command\":\"quit\"}]}]}}", moves);
		say(page);
	} else {
		say("{}");
	}
}
