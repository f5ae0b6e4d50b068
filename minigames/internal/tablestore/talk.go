package tablestore

import (
	"errors"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
)

// mostLines is how much of its talk a table keeps.
const mostLines = 20

// A Line is something that was said at a table.
type Line struct {
	From  mud.Thing `json:"from"`
	Name  string    `json:"name"`
	Words string    `json:"words"`
	Emote bool      `json:"emote,omitempty"`
	// Match and Rounds say when: the number of the latest match, and how many it had.
	Match  int `json:"match,omitempty"`
	Rounds int `json:"rounds,omitempty"`
	// Aside says that it is not for those who are still playing that match.
	Aside bool `json:"aside,omitempty"`
}

// Talk returns what was lately said at a table. What is damaged is taken as unsaid.
func (st *Store) Talk(tx *mud.Tx, code seating.Code) []Line {
	lines, _, _ := st.talk.Get(tx, string(code))
	return lines
}

// PutTalk replaces a table's talk with the last few of some lines.
func (st *Store) PutTalk(tx *mud.Tx, code seating.Code, lines []Line) error {
	lines = lines[max(len(lines)-mostLines, 0):]
	were, are := speakers(st.Talk(tx, code)), speakers(lines)
	err := st.talk.Delete(tx, string(code))
	for _, player := range slices.Concat(were, are) {
		if is := slices.Contains(are, player); is != slices.Contains(were, player) {
			err = errors.Join(err, mark(tx, st.talkers, string(player)+" "+string(code), is))
		}
	}
	return errors.Join(err, putList(tx, st.talk, string(code), lines))
}

func speakers(lines []Line) (players []mud.Thing) {
	for _, line := range lines {
		if !slices.Contains(players, line.From) {
			players = append(players, line.From)
		}
	}
	return players
}

// editWords changes each line of a player's at any table. One that is zeroed goes.
func (st *Store) editWords(tx *mud.Tx, player mud.Thing, change func(*Line)) error {
	prefix := string(player) + " "
	keys, err := st.talkers.Keys(tx, prefix, 0)
	for _, key := range keys {
		code := seating.Code(strings.TrimPrefix(key, prefix))
		lines := st.Talk(tx, code)
		for i := range lines {
			if lines[i].From == player {
				change(&lines[i])
			}
		}
		err = errors.Join(err, st.PutTalk(tx, code, slices.DeleteFunc(lines, func(line Line) bool { return line.From == "" })))
	}
	return err
}
