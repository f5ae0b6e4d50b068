package ledger

import (
	"bytes"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/mud"
)

// DaySkillBoard ranks one date's unaided results by skill.
func DaySkillBoard(date calendar.Day) Board { return Board("day/" + date.String() + "/skill/") }

// WeekSkillBoard ranks the total skill of the week from a Monday.
func WeekSkillBoard(monday calendar.Day) Board { return Board("week/" + monday.String() + "/skill/") }

// A skillTally is a week's judged dailies and their total skill.
type skillTally struct {
	Games int `json:"games"`
	Total int `json:"total"`
}

// rankedSkill returns the skill of a daily that counts. Hints are the game's own moves, so
// one that was assisted does not.
func rankedSkill(a match.Match) (skill int, ranked bool) {
	result := a.Result(0)
	if result.Skill == nil || result.Late || a.Assisted {
		return 0, false
	}
	return *result.Skill, true
}

// countSkill enters a daily's skill in its week or, with -1, takes it out.
func (r *Record) countSkill(a match.Match, times int) {
	skill, ranked := rankedSkill(a)
	if !ranked {
		return
	}
	if w := r.weekOf(a.Date, times > 0 && a.Date >= r.Latest-widestZones); w != nil {
		w.Skill.Games += times
		w.Skill.Total += times * skill
	}
}

// Judge gives a daily that was stored without it the skill that it has in judged.
func (b *Book) Judge(player mud.Player, judged match.Match) error {
	key := Key(player.Thing, judged.Slot())
	return b.Host.Update(func(tx *mud.Tx) error {
		h, found, err := b.headers.Get(tx, key)
		if err != nil || !found || !h.Over() || h.Result(0).Skill != nil || !bytes.Equal(h.Puzzle, judged.Puzzle) {
			return err
		}
		player, stands, err := tx.Current(player) // which may have gone, or taken another name
		if !stands {
			return err
		}
		before := dayRows(player.Thing, h.Match)
		h.Results[0].Skill = judged.Result(0).Skill
		if err := b.headers.Put(tx, key, h); err != nil {
			return err
		}
		return b.edit(tx, player, func(r *Record) error {
			r.countSkill(h.Match, 1)
			return b.rerank(tx, player, before, dayRows(player.Thing, h.Match))
		})
	})
}
