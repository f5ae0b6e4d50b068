package lobby

import (
	"maps"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/tablestore"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (l *Lobby) tidy(s *mud.Session, args string) error {
	player := s.Player()
	choices := text.Doc{text.Table{
		{{text.Example("tidy finished")}, {text.Str("Delete the moves of finished games, and your history at tables")}},
		{{text.Example("tidy all")}, {text.Str("And unfinished levels, practice and archive days")}},
	}, text.Line{text.Faint.Str("Your streaks, bests and rankings stay, and so do the last two days' dailies.")}}
	var doc text.Doc
	args = strings.ToLower(args)
	switch args {
	case "finished", "all":
		l.Solo.Drop(player.Thing)
		count, err := l.library.Tidy(player, args == "all")
		if err != nil {
			return err
		}
		var atTables int
		err = l.Host.Update(func(tx *mud.Tx) (err error) {
			atTables, err = l.Cardroom.Store.ForgetHistory(tx, player.Thing)
			return err
		})
		if err != nil {
			return err
		}
		doc, choices = text.Doc{text.Linef("Deleted the moves of %s.", text.Count(count+atTables, "game"))}, nil
	case "":
	default:
		return text.Refusal(choices)
	}
	usage, err := l.library.Usage(player)
	if err != nil {
		return err
	}
	doc = append(doc, text.Linef("Your games take %d of the %d KiB that you may keep.", usage.Used>>10, usage.Allowed>>10))
	for _, what := range slices.Sorted(maps.Keys(usage.Other)) {
		if size := usage.Other[what] >> 10; size > 0 && what != tablestore.Weight {
			doc = append(doc, text.Linef("Of that, %d KiB is %s. Tidy leaves those for you to delete.", size, what))
		}
	}
	s.Send(append(doc, choices...)...)
	return nil
}
