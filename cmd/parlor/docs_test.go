//go:build unix

package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
)

// defaults reads every setting from --help, which is made from mud.Settings.
func defaults(t *testing.T) map[string]string {
	_, help, _ := strings.Cut(newSite(t).ok("--help"), "\nFlags\n")
	rows := regexp.MustCompile(`\n {3,}`).ReplaceAllString(help, " ")
	settings := map[string]string{}
	for _, row := range regexp.MustCompile(`(?m)^  (?:--)?(\S+) .*?(?:\(default (\S+)\))?$`).FindAllStringSubmatch(rows, -1) {
		settings[row[1]] = row[2]
	}
	if settings["listen"] == "" || settings["limits.idle"] == "" {
		t.Fatalf("cannot read the settings in:\n%s", help)
	}
	return settings
}

func readDoc(t *testing.T, name string) string {
	content, err := os.ReadFile("../../docs/" + name)
	must(t, err)
	return string(content)
}

func TestTheManualListsEverySettingAndItsDefault(t *testing.T) {
	listed := map[string]string{}
	row := regexp.MustCompile("(?m)^\\| `(?:--([a-z-]+) \\S+|([a-z]+\\.[a-z_]+))` \\| (?:`(\\S+)`)?")
	for _, match := range row.FindAllStringSubmatch(readDoc(t, "operating.md"), -1) {
		listed[match[1]+match[2]] = match[3]
	}
	if diff := cmp.Diff(defaults(t), listed); diff != "" {
		t.Errorf("docs/operating.md (-modules +manual):\n%s", diff)
	}
}

func TestTheExampleConfigHasEverySettingAndItsDefault(t *testing.T) {
	uncommented := regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(readDoc(t, "parlor.toml"), "$1")
	var top map[string]any
	must(t, toml.Unmarshal([]byte(uncommented), &top))
	listed := map[string]string{"config": ""}
	spell := func(value any) string { return strings.Trim(fmt.Sprint(value), "[]") }
	for name, value := range top {
		section, isSection := value.(map[string]any)
		if !isSection {
			listed[name] = spell(value)
		}
		for key, value := range section {
			listed[name+"."+key] = spell(value)
		}
	}
	if diff := cmp.Diff(defaults(t), listed); diff != "" {
		t.Errorf("docs/parlor.toml (-modules +example):\n%s", diff)
	}
	s := newSite(t)
	s.write("parlor.toml", uncommented)
	s.start("--config", "parlor.toml").stop()
}
