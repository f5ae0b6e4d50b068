// Pancakes is a Parlor game in C, written against docs/guest-abi.md alone: sort a
// stack by flipping its top. README.md has the command that builds it.

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((import_module("parlor_v1"), import_name("read"))) void parlor_read(char *to);
__attribute__((import_module("parlor_v1"), import_name("write"))) void parlor_write(const char *from, int size);

enum { MOST = 7 };

// The one match that an instance holds. A stack is its sizes as digits, from the top.
static char stack[MOST + 1];
static int flips;

// say adds to the reply. Its format has ' for ", which keeps the JSON readable.
static void say(const char *format, ...) {
	char part[1024];
	va_list args;
	va_start(args, format);
	vsnprintf(part, sizeof part, format, args);
	va_end(args);
	for (char *c = part; (c = strchr(c, '\'')); c++) *c = '"';
	parlor_write(part, strlen(part));
}

// field returns the value of a key, or "" if it was left out for being zero. A search
// will do, since a quote inside a player's words is escaped.
static const char *field(const char *request, const char *key) {
	char pattern[16];
	snprintf(pattern, sizeof pattern, "\"%s\":", key);
	const char *found = strstr(request, pattern);
	return found ? found + strlen(pattern) : "";
}

static void flip(char *pancakes, int count) {
	for (int top = 0, bottom = count - 1; top < bottom; top++, bottom--) {
		char size = pancakes[top];
		pancakes[top] = pancakes[bottom];
		pancakes[bottom] = size;
	}
}

// misplaced returns the largest size that is not where it belongs, or 0.
static int misplaced(const char *pancakes) {
	int size = strlen(pancakes);
	while (size > 0 && pancakes[size - 1] == '0' + size) size--;
	return size;
}

static void info(void) {
	say("{'Info':{'ID':'pancakes','Title':'Pancakes','Blurb':'Sort the stack with a spatula.',"
	    "'Unit':'flips','Daily':true,'Abilities':3,"
	    "'Rules':[{'Line':[{'Text':'A flip turns over the top of the stack. Get the smallest on top, and the rest in order.'}]}],"
	    "'Verbs':[{'Name':'flip','Args':'N','Help':'Turn over the top N','Example':'2'}],"
	    "'Levels':[{'Label':'Snack'},{'Label':'Breakfast'},{'Label':'Brunch'}]}}");
}

static void deal(const char *request) {
	int level = atoi(field(request, "Level")), count = level ? level + 3 : MOST;
	char pancakes[] = "1234567";
	pancakes[count] = 0;
	const char *seed = field(request, "Seed");
	for (int i = count - 1; i > 0 && *seed; i--) {
		int j = strtol(seed + 1, (char **)&seed, 10) % (i + 1);
		char size = pancakes[i];
		pancakes[i] = pancakes[j];
		pancakes[j] = size;
	}
	if (!misplaced(pancakes)) flip(pancakes, count);
	say("{'Puzzle':'%s'}", pancakes);
}

static void start(const char *request) {
	flips = 0;
	say(sscanf(field(request, "Puzzle"), "\"%7[1-7]", stack) == 1 ? "{}" : "{'Error':'that is no stack'}");
}

static void play(const char *request) {
	const char *args = field(request, "Args");
	int most = strlen(stack), count = *args && args[1] != '"' && args[2] == '"' ? args[1] - '0' : 0;
	if (count < 2 || count > most) {
		say("{'Refusal':[{'Line':[{'Text':'Flip from 2 to %d pancakes.'}]}]}", most);
		return;
	}
	flip(stack, count);
	flips++;
	say("{}");
}

static void view(void) {
	say("{'View':{'Goal':[{'Text':'Sort the stack, with the smallest on top.'}],'Board':[{'Picture':{'Rows':[");
	for (int i = 0; stack[i]; i++) {
		int size = stack[i] - '0';
		say("%s[{'Text':'%d %*s','Role':3},{'Text':'(%.*s%d%.*s)','Role':%d,'Command':'pancakes flip %d'}]", i ? "," : "",
		    i + 1, MOST - size, "", size, "=======", size, size, "=======", i < misplaced(stack) ? 5 : 4, i + 1);
	}
	say("],'Spoken':['From the top, the sizes are");
	for (int i = 0; stack[i]; i++) say("%s %c", i ? "," : "", stack[i]);
	say(".']}}],'Next':[{'Text':'Type '},{'Text':'pancakes flip N','Role':9,'Command':'pancakes flip '}],"
	    "'Outcome':'%s','Score':%d,'Summary':'in %d flip%s'}}", misplaced(stack) ? "" : "won", flips, flips, flips == 1 ? "" : "s");
}

static void hint(const char *request) {
	int tier = atoi(field(request, "Tier")), size = misplaced(stack), depth = strchr(stack, '0' + size) - stack + 1;
	say("{'Hint':{'Text':[{'Line':[{'Text':'");
	if (tier == 1) say("Work from the bottom up.");
	else say("Bring size %d to the top, and then flip it into place.", size);
	say("'}]}]");
	if (tier == 3) say(",'Try':{'Verb':'flip','Args':'%d'}", depth == 1 ? size : depth);
	say("}}");
}

__attribute__((export_name("parlor_call"))) void parlor_call(int size) {
	char *request = calloc(size + 1, 1), op[16] = "";
	parlor_read(request);
	sscanf(field(request, "Op"), "\"%15[a-z]", op);
	if (!strcmp(op, "info")) info();
	else if (!strcmp(op, "deal")) deal(request);
	else if (!strcmp(op, "start")) start(request);
	else if (!strcmp(op, "play")) play(request);
	else if (!strcmp(op, "view")) view();
	else if (!strcmp(op, "hint")) hint(request);
	else say("{}");
	free(request);
}
