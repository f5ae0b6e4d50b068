package verbs

import (
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/table"
	"github.com/parlor-mud/parlor/mud/text"
)

func playVerbs(*registry.Game) []verb {
	resign := engineVerb("giveup", "", touches, giveUp, "Resign")
	callOff := engineVerb("cancel", "", touches, cancel, "End a game uncounted, if every person in it agrees")
	resign.exact, callOff.exact = true, true
	return []verb{
		engineVerb("bot", "[N|off]", touches, bot, "Seat a bot at your table, or several"),
		engineVerb("options", "[NAME=CHOICE]", reads, options, "See what a table can choose, or choose it"),
		engineVerb("board", "", shows, board, "Show the position"),
		engineVerb("hint", "", touches, hint, "A nudge; ask again for more"),
		engineVerb("undo", "", touches, undo, "Take back your last move"),
		resign,
		callOff,
	}
}

// errAtTable finishes a sentence such as "Undo is not".
func errAtTable(what string) error {
	return text.Refuse(text.Str(what+" for tables. To play by yourself, first "), text.Example("stand"), text.Str("."))
}

// alone is Look, for a verb that is not for tables. A watcher is refused as such, unless
// they played in the game that has ended there.
func (c *call) alone(what string) (place.Sight, error) {
	sight, err := c.place.Look()
	if policy := c.place.Policy(); policy.Table && (!policy.Watching || err == nil) {
		return place.Sight{}, errAtTable(what)
	}
	return sight, err
}

func bot(c *call) error {
	count, err := strconv.Atoi(c.args())
	switch {
	case c.args() == "":
		count = 1
	case c.args() == "off":
		count = 0
	case err != nil || count < 1:
		return text.Refuse(text.Str("Type it like this: "), text.Usage(c.Game.Info.ID+" bot", "[N|off]"))
	}
	return table.AddBots(c.place, c.Game.Info.ID, count)
}

func options(c *call) error {
	id := c.Game.Info.ID
	if c.args() == "" {
		first := c.Game.Info.Options[0]
		c.reply(text.Line{text.Title.Str(c.Game.Info.Title + ": options")}, rules.OptionHelp(c.Game.Info), text.Line{
			text.Faint.Str("The first choice is the default. At a table, type "), text.Example(id + " options " + first.Name + "=" + first.Choices[1]),
			text.Faint.Str(", or add it to a sit or a challenge."),
		})
		return nil
	}
	if err := c.settle(shows); err != nil {
		return err
	}
	return table.Choose(c.place, id, rules.OptionWords(c.args()))
}

func board(c *call) error { return c.place.Show() }

func giveUp(c *call) error {
	return c.place.Change(match.Act{Resign: true}, screen.Telling{Lead: text.Doc{text.Linef("You give up.")}, Parts: screen.Prospect})
}

func cancel(c *call) error {
	if !c.place.Policy().Table {
		return text.Refuse(text.Str("Only a game against others can be called off. See "), text.Cmd("matches"), text.Str("."))
	}
	return c.place.Change(match.Act{Cancel: true}, screen.Telling{})
}

func undo(c *call) error {
	sight, err := c.alone("Undo is not")
	switch {
	case err != nil:
		return err
	case sight.Mode == match.Daily:
		return text.Refusef("The daily puzzle is ranked, so it has no undo.")
	}
	lead, marks := text.Doc{text.Linef("Taken back.")}, c.Game.Info.Hidden && !sight.Assisted
	if marks && (len(sight.Rounds) > 0 || sight.Over()) {
		if err := c.Confirm("Undo", "Taking a move back marks this game as assisted."); err != nil {
			return err
		}
		lead = append(lead, assistedNotice())
	}
	return c.place.Change(match.Act{
		Reopens: true,
		Edit: func(l *match.Live) error {
			l.Assisted = l.Assisted || marks
			return l.Undo()
		},
	}, screen.Telling{Lead: lead, Parts: screen.Position})
}

// hint is worked out on a copy, so a table is free meanwhile. It is stored before it is shown.
func hint(c *call) error {
	const lastTier = 3
	if policy := c.place.Policy(); policy.Opposed && !policy.Watching {
		return errAtTable("Hints against an opponent are not")
	}
	sight, err := c.unfinished()
	if err != nil {
		return err
	}
	tier := min(sight.Hints+1, lastTier)
	reply, err := run.Heavy(c.Game.Code, c.Caller(), match.Ask(c.Game.Code, sight.Match, rules.Request{Op: rules.OpHint, Tier: tier}))
	if err != nil {
		return err
	}
	hint := reply.Hint
	telling, marks := screen.Telling{Lead: hint.Text, Remark: " asks for a hint at "}, tier > 1 || len(hint.Play) > 0 || hint.Try.Verb != ""
	if len(hint.Play) > 0 {
		telling.Parts = screen.Board | screen.Status
	}
	switch {
	case sight.Assisted:
	case marks:
		if err := c.Confirm("Take a hint", "This hint marks the game as assisted."); err != nil {
			return err
		}
		telling.Tail = text.Doc{assistedNotice()}
	default:
		telling.Tail = text.Doc{text.Line{text.Faint.Str("That hint was free. The next goes on your record.")}}
	}
	if try := hint.Try; try.Verb != "" {
		words := strings.Fields(try.Verb + " " + try.Args + " " + try.Body)
		telling.Tail = append(telling.Tail, text.Line{text.Str("Try: "), c.Game.Cmd(strings.Join(words, " "))})
	}
	return c.place.Change(match.Act{
		Basis: sight.State, Moves: hint.Play,
		Edit: func(l *match.Live) error {
			l.Hints, l.Assisted = tier, l.Assisted || marks
			return nil
		},
	}, telling)
}

func assistedNotice() text.Line {
	return text.Line{text.Faint.Str("This attempt now counts as assisted.")}
}
