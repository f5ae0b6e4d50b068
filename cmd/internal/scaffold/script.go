package scaffold

import (
	_ "embed" // for the script and its jsconfig
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/parlor-mud/parlor/minigames/scripts"
)

var (
	//go:embed template/game.js
	firstScript string
	//go:embed template/jsconfig.json
	jsconfig string
)

// A Script is a game of one JavaScript file, ready to be written. Its fields feed the template.
type Script struct {
	Name, Title, Path string
	// Kept names the editor's files that were there already, and are someone else's.
	Kept []string
}

// PlanScript names a game after its file.
func PlanScript(path string) (*Script, error) {
	name := strings.ToLower(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if !validName.MatchString(name) {
		return nil, fmt.Errorf("the name %q will not do: it is the game's command, so use 2 to 16 letters from a to z, as in dice.js", name)
	}
	return &Script{Name: name, Title: title(name), Path: path}, nil
}

// Write makes the game's file, and beside it those that tell an editor what a script can use.
func (s *Script) Write() error {
	dir := filepath.Dir(s.Path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	err := create(s.Path, strings.NewReplacer(`"dice"`, `"`+s.Name+`"`, `"Dice"`, `"`+s.Title+`"`).Replace(firstScript))
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, so it is left alone; to play it, type: parlor dev %s", s.Path, shellQuote(s.Path))
	} else if err != nil {
		return err
	}
	heading, _, _ := strings.Cut(scripts.Types, ".") // which an earlier release's has too
	return errors.Join(s.offer("parlor.d.ts", scripts.Types, heading), s.offer("jsconfig.json", jsconfig, jsconfig))
}

// offer writes a file beside the game, unless one is there that does not begin as ours does.
func (s *Script) offer(name, content, beginning string) error {
	path := filepath.Join(filepath.Dir(s.Path), name)
	old, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return create(path, content)
	case err != nil || !strings.HasPrefix(string(old), beginning):
		s.Kept = append(s.Kept, name)
		return nil
	case strings.HasPrefix(string(old), content):
		return nil
	}
	return os.WriteFile(path, []byte(content), 0o666)
}

// NextSteps says what was written and what to run now.
func (s *Script) NextSteps() string { return fill("script.txt", s) }

// create never replaces a file.
func create(path, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}
