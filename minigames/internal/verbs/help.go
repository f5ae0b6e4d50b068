package verbs

import (
	"strconv"

	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud/text"
)

func helpVerbs(*registry.Game) []verb {
	return []verb{
		engineVerb("rules", "", reads, showRules, "How to play, and who to thank"),
		engineVerb("help", "", reads, help, "This list"),
	}
}

func (m *menu) table() text.Doc {
	var own, shared text.Table
	for _, v := range m.verbs {
		if row := []text.Line{{text.Usage(m.game.Info.ID+" "+v.Name, v.Args)}, {text.Str(v.Help)}}; v.engine {
			shared = append(shared, row)
		} else {
			own = append(own, row)
		}
	}
	return m.examples(text.Doc{own, text.Line{}, shared})
}

func help(c *call) error {
	c.reply(append(text.Doc{text.Line{text.Title.Str(c.Game.Info.Title)}}, c.Game.Command.Help...)...)
	return nil
}

func showRules(c *call) error {
	info := c.Game.Info
	doc := append(text.Doc{text.Line{text.Title.Str(info.Title + ": rules")}}, c.examples(info.Rules)...)
	if len(info.Rules) == 0 {
		doc = append(doc, text.Line{text.Str(info.Blurb)})
	}
	if info.Credit != "" {
		doc = append(doc, text.Line{}, text.Line{text.Faint.Str(info.Credit)})
	}
	c.reply(doc...)
	return nil
}

// overview answers the game's bare command: where the player stands, and what to type.
func overview(c *call) error {
	placed := c.settle(shows) == nil
	if placed && c.place.Policy().Table {
		return c.place.Show()
	}
	r, err := c.record()
	if err != nil {
		return err
	}
	info, now := c.Game.Info, c.Game.Book.Calendar()
	doc := screen.Lines(text.Doc{text.Line{text.Title.Str(info.Title)}, text.Line{text.Str(info.Blurb)}}, r.Progress(info, now))
	var next []string
	if placed {
		if sight, err := c.unfinished(); err == nil {
			doc, next = append(doc, text.Linef("You are in the middle of %s.", sight.Name(sight.Match))), []string{"board"}
		}
	}
	switch {
	case info.Daily && r.Done(now):
		next = append(next, "top", "practice")
	case info.Daily || next == nil:
		next = append(next, "start")
	}
	if info.Daily && len(info.Levels) > 0 {
		next = append(next, "level "+strconv.Itoa(r.LevelToPlay(info)))
	}
	suggestions := c.Game.Suggest("Next: ", append(next, "rules", "help")...)
	if rules.TableOnly(info) {
		suggestions[1] = text.Cmd("sit " + info.ID)
	}
	c.reply(append(doc, suggestions)...)
	return nil
}
