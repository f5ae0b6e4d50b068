package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// A checkout is Parlor's source, or the zero value if none was found. With its
// requirements and sums, the new module builds from what is already downloaded.
type checkout struct {
	Dir      string
	Requires []string // "module version"
	sums     string
}

// findCheckout looks where it is told, or else above the working directory and
// where this program was built.
func findCheckout(given string) (checkout, error) {
	if given != "" {
		found, ok := readCheckout(given)
		if !ok {
			return found, fmt.Errorf("--checkout %s is not Parlor's source: it has no go.mod and go.sum for %s", given, parlor)
		}
		return found, nil
	}
	here, _ := os.Getwd()
	_, builtFrom, _, _ := runtime.Caller(0)
	for _, dir := range []string{here, builtFrom} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if found, ok := readCheckout(dir); ok {
				return found, nil
			}
		}
	}
	return checkout{}, nil
}

func readCheckout(dir string) (checkout, bool) {
	dir, absErr := filepath.Abs(dir)
	mod, modErr := os.ReadFile(filepath.Join(dir, "go.mod"))
	sums, sumErr := os.ReadFile(filepath.Join(dir, "go.sum"))
	isParlor := regexp.MustCompile(`(?m)^module ` + regexp.QuoteMeta(parlor) + `\s*$`).Match(mod)
	if absErr != nil || modErr != nil || sumErr != nil || !isParlor {
		return checkout{}, false
	}
	found := checkout{Dir: filepath.ToSlash(dir), sums: string(sums)}
	for _, match := range regexp.MustCompile(`(?m)^(?:\t|require )(\S+ v\S+)`).FindAllSubmatch(mod, -1) {
		found.Requires = append(found.Requires, strings.TrimSpace(string(match[1])))
	}
	return found, true
}

// Source returns the folder of Parlor's source, or "" if none is given or found.
func Source(given string) (string, error) {
	found, err := findCheckout(given)
	return found.Dir, err
}
