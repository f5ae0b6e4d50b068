package conform

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
)

// A pinned attempt is one line of a pin file.
type pinned struct {
	Rules   int             `json:"rules"`
	Seats   int             `json:"seats"`
	Puzzle  json.RawMessage `json:"puzzle"`
	Moves   []game.Move     `json:"moves"`
	Outcome game.Outcome    `json:"outcome"`
	Score   int             `json:"score"`
}

// Pin replays the attempts recorded in the file at path, and reports the first
// that ends otherwise. With update, it adds some if there are none for the
// game's RulesNumber.
func Pin[P any](g game.Game[P], path string, update bool) error {
	s, err := newSubject(g)
	if err != nil {
		return err
	}
	return s.pin(path, update)
}

func (s *subject) pin(path string, update bool) error {
	file, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	current := false
	for i, line := range bytes.Split(file, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		where := fmt.Sprintf("%s:%d", path, i+1)
		var old pinned
		if err := json.Unmarshal(line, &old); err != nil {
			return fmt.Errorf("%s: %w", where, err)
		}
		if err := s.replayPinned(where, old); err != nil {
			return err
		}
		current = current || old.Rules == s.Info.RulesNumber
	}
	switch {
	case current:
		return nil
	case !update:
		return fmt.Errorf("%s has no attempts for rules number %d: run the test with UPDATE_GOLDEN=1 to record some", path, s.Info.RulesNumber)
	}
	added, err := s.record()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if len(file) > 0 && !bytes.HasSuffix(file, []byte("\n")) {
		file = append(file, '\n')
	}
	return os.WriteFile(path, slices.Concat(file, added), 0o644)
}

func (s *subject) replayPinned(where string, old pinned) error {
	const rule = "a stored attempt must replay to the same result"
	p := &puzzle{s, request{Deal: game.Deal{Seats: max(old.Seats, 1)}, name: where}, old.Puzzle}
	if old.Rules > s.Info.RulesNumber {
		return p.faultf(nil, "RulesNumber must never fall", "it was %d and is now %d", old.Rules, s.Info.RulesNumber)
	}
	a, err := p.open(nil)
	if err != nil {
		return err
	}
	for _, m := range old.Moves {
		if a.over() {
			return a.fail(rule, "it now ends before %s", spell(m))
		}
		refusal, err := a.try(a.again(m))
		if err != nil {
			return err
		}
		if refusal != nil {
			return a.fail(rule, "%s is now refused: %v", spell(m), refusal)
		}
	}
	if v := a.views[0]; v.Outcome != old.Outcome || v.Score != old.Score {
		return a.fail(rule, "it had outcome %q and score %d, and now has %q and %d", old.Outcome, old.Score, v.Outcome, v.Score)
	}
	return nil
}

// record returns the lines for a sample of the attempts that Check plays.
func (s *subject) record() ([]byte, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	puzzles, err := s.sample()
	if err != nil {
		return nil, err
	}
	for _, p := range puzzles {
		scripts, faults := p.scripts()
		if err := errors.Join(faults...); err != nil {
			return nil, err
		}
		for _, moves := range scripts {
			a, err := p.open(moves)
			if err != nil {
				return nil, err
			}
			end := a.views[0]
			if err := encoder.Encode(pinned{s.Info.RulesNumber, p.Seats, p.json, moves, end.Outcome, end.Score}); err != nil {
				return nil, err
			}
		}
	}
	return lines.Bytes(), nil
}
