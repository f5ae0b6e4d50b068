package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheCheckoutIsFoundAboveTheWorkingDirectory(t *testing.T) {
	root := t.TempDir()
	mod := "module " + parlor + "\r\n\r\nrequire a.example/one v1.0.0\r\n\r\nrequire (\r\n\ta.example/two v2.0.0 // indirect\r\n)\r\n"
	for name, content := range map[string]string{"go.mod": mod, "go.sum": "sums", "docs/x": ""} {
		path := filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	t.Chdir(filepath.Join(root, "docs"))
	project, err := Plan("hilo", "game", "", "")
	if err != nil {
		t.Fatal(err)
	}
	got := fill("go.mod", project)
	for _, want := range []string{`=> "` + filepath.ToSlash(root) + `"`, "\ta.example/one v1.0.0 //", "\ta.example/two v2.0.0 //"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestWithNoCheckoutTheStepsSayHowToPointAtOne(t *testing.T) {
	project := Project{Name: "hilo", Title: "Hilo", Dir: "it's"}
	want := "  cd 'it'\\''s'\n  go mod edit -replace " + parlor + "=/path/to/parlor\n  go mod tidy\n  go test ./...\n"
	if steps := project.NextSteps(); !strings.Contains(steps, want) {
		t.Errorf("got:\n%s", steps)
	}
	if mod := fill("go.mod", project); strings.Contains(mod, "replace") {
		t.Errorf("got:\n%s", mod)
	}
}
