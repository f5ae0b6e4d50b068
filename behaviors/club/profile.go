package club

import (
	"strings"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const longestDescription = 160

// profiles add to finger when someone joined, and a line of their own.
type profiles struct {
	*Club
	lines mud.Behavior[string]
}

func (c *Club) addProfiles() {
	p := profiles{c, mud.NewBehavior[string](c.host, "description")}
	mud.Guard(c.host, p.tell)
	mud.Guard(c.host, func(e behaviors.Meeting) error {
		if me := e.Viewer.Player(); e.Other.Thing == me.Thing && !me.Guest {
			e.Show(text.Doc{text.Buttons{{Text: "Describe yourself", Spoken: "About you", Command: "describe me "}}})
		}
		return nil
	})
	mud.Guard(c.host, func(e mud.Borrowing) error {
		_, args := text.Cut(e.Line)
		if _, mine := aboutMe(args); e.Word == "describe" && (mine || !e.Session.Player().Admin) {
			e.Take(mud.Command{Name: "describe", Run: p.describe})
		}
		return nil
	})
}

// aboutMe returns what follows "me", with or without the "=" of a builder's command.
func aboutMe(args string) (rest string, mine bool) {
	first, _ := text.Cut(strings.NewReplacer("=", " ", ":", " ").Replace(args))
	if !strings.EqualFold(first, "me") || !strings.HasPrefix(args, first) {
		return "", false
	}
	return strings.TrimSpace(strings.TrimLeft(args[len(first):], " \t=:")), true
}

func (p profiles) describe(s *mud.Session, args string) error {
	usage := text.Usage("describe me", "TEXT")
	typed, mine := aboutMe(args)
	switch {
	case s.Player().Guest:
		return text.Refusef("Take a name first.")
	case !mine || typed == "":
		return text.Refuse(text.Str("Give yourself a line, which finger shows, with "), usage,
			text.Str(", or remove it with "), text.Example("describe me clear"))
	}
	line, err := words.Fit(typed, longestDescription, usage)
	if err != nil {
		return err
	}
	reply := text.Line{text.Str("Your line is now: "), text.Quote.Str(line)}
	if strings.EqualFold(line, "clear") {
		line, reply = "", text.Linef("Your line is removed.")
	}
	return p.host.Update(func(tx *mud.Tx) error {
		tx.Send(s, reply)
		return p.lines.Set(tx, s.Player().Thing, line)
	})
}

func (p profiles) tell(e behaviors.Profiling) error {
	if e.Other.Guest {
		return nil
	}
	line, err := p.lines.Get(e.Tx, e.Other.Thing)
	if line != "" && p.world.Reaches(e.Tx, e.Other.Thing, e.Viewer.Player().Thing) {
		e.Add(text.Line{text.Str(`"`), text.Quote.Str(line), text.Str(`"`)})
	} else if line == "" && e.Other.Thing == e.Viewer.Player().Thing && !e.Viewer.Terminal().Stage {
		e.Add(text.Line{text.Faint.Str("For a line of your own here: "), text.Usage("describe me", "TEXT")})
	}
	if joined, _ := e.Tx.Joined(e.Other); !joined.IsZero() {
		e.Add(text.Linef("Joined: %s.", joined.In(p.host.Now().Location()).Format(time.DateOnly)))
	}
	return err
}
