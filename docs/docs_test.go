// Package docs holds the tests that keep the manual true.
package docs

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/parlor-mud/parlor"

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func goTool(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

// Each Go block of a guide is a whole file, named by its first line.
func TestGuidesCompileAndPass(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	for guide, name := range map[string]string{"writing-a-game.md": "lamps", "writing-a-module.md": "jar"} {
		files := map[string]string{
			"go.mod": strings.Replace(read(t, "../go.mod"), module, "example.com/"+name, 1),
			"go.sum": read(t, "../go.sum"),
		}
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, guide), -1) {
			first, source, _ := strings.Cut(block[1], "\n")
			if !strings.HasSuffix(first, ".go") {
				t.Fatalf("%s: a block begins %q, and not with its file's name", guide, first)
			}
			files[strings.TrimPrefix(first, "// ")] = source
		}
		dir := t.TempDir()
		for path, source := range files {
			path = filepath.Join(dir, path)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		goTool(t, dir, nil, "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+root)
		if out := goTool(t, dir, nil, "test", "./..."); !strings.Contains(out, "ok  \texample.com/"+name) {
			t.Errorf("%s: no test ran:\n%s", guide, out)
		}
	}
}

func TestTheScriptGuideBeginsWithLingo(t *testing.T) {
	_, first, _ := strings.Cut(read(t, "scripts.md"), "```js\n")
	if !strings.HasPrefix(first, read(t, "examples/lingo.js")+"```") {
		t.Error("the first example of scripts.md is not examples/lingo.js")
	}
}

// released reports whether a release archive holds a file or folder, named from the root.
// Of a stock game's folder it need hold only the README, which is what a link to it is for.
func released(t *testing.T, path string) bool {
	if _, err := os.Stat("../" + path + "/README.md"); err == nil && !strings.HasPrefix(path, "docs/") {
		path += "/README.md"
	}
	return slices.ContainsFunc(strings.Fields(read(t, "../.ci/manual")), func(listed string) bool {
		return listed == "*"+filepath.Ext(path) || strings.HasPrefix(path+"/", listed+"/")
	})
}

func anchors(page string) (all []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		all = append(all, "#"+strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

func TestLinksLeadSomewhereInAReleaseToo(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#:\s]+)(#[^)]*)?\)`)
	code := regexp.MustCompile("(?s)```.*?```")
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".md" {
			return err
		}
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, path), ""), -1) {
			target := filepath.Join(filepath.Dir(path), match[1])
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is missing", path, match[1])
			} else if !released(t, strings.TrimPrefix(filepath.ToSlash(target), "../")) {
				t.Errorf("%s links to %s, which .ci/manual does not list", path, match[1])
			} else if match[2] != "" && !slices.Contains(anchors(read(t, target)), match[2]) {
				t.Errorf("%s links to %s%s, which is no heading there", path, match[1], match[2])
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
