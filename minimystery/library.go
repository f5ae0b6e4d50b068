package minimystery

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/mystery"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	longestName    = 16
	longestPreview = 48
)

// A shelf is one player's saved programs, as typed, by lower-case name.
type shelf struct {
	Programs map[string]string `json:"programs"`
}

// A library keeps every player's shelf.
type library struct {
	host    *mud.Host
	shelves mud.Behavior[shelf]
	limit   int
	command string // of the game that it is reached through
}

// extras returns the library as part of a host's game.
func (l library) extras(h *mud.Host) minigames.Extras {
	l.command = h.Name()
	return minigames.Extras{Verbs: append(l.verbs(), blastVerb(l.command)), Prepare: l.prepare}
}

// prepare makes a move ready to be recorded, and asks about a tap that may waste the day.
func (l library) prepare(s *mud.Session, move game.Move) (game.Move, error) {
	move, err := l.substitute(s, mystery.Tidy(move))
	if err != nil || !s.Terminal().Stage {
		return move, err
	}
	if why := mystery.SelfDefeating(move); why != "" {
		err = s.Confirm("Send it anyway", why)
	}
	return move, err
}

func (l library) verbs() []minigames.Verb {
	return []minigames.Verb{
		{Verb: game.Verb{Name: "save", Args: "NAME [PROGRAM]", Help: "Keep a program, to use by name", Body: true, Words: 1}, Run: l.save},
		{Verb: game.Verb{Name: "programs", Help: "List your saved programs"}, Run: l.list},
		{Verb: game.Verb{Name: "show", Args: "NAME", Help: "Read a saved program"}, Run: l.show},
		{Verb: game.Verb{Name: "forget", Args: "NAME", Help: "Delete a saved program"}, Run: l.forget},
	}
}

// isName reports whether a word can name a program. No name is itself a
// program, so one can always stand in place of the other.
func isName(word string) bool {
	if word == "" || len(word) > longestName || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		return false
	}
	_, err := lang.Parse(word)
	return err != nil
}

func (l library) shelfOf(s *mud.Session) (own shelf, err error) {
	err = l.host.View(func(tx *mud.Tx) error {
		own, err = l.shelves.Get(tx, s.Player().Thing)
		return err
	})
	return own, err
}

func (l library) edit(s *mud.Session, change func(*shelf) (text.Doc, error)) error {
	return l.host.Update(func(tx *mud.Tx) error {
		return l.shelves.Edit(tx, s.Player().Thing, func(own *shelf) error {
			reply, err := change(own)
			if err == nil {
				tx.Send(s, reply...)
			}
			return err
		})
	})
}

// substitute puts a saved program in place of its name, so that the move that
// is recorded does not depend on the shelf.
func (l library) substitute(s *mud.Session, move game.Move) (game.Move, error) {
	name := strings.ToLower(strings.TrimSpace(move.Body))
	if !isName(name) {
		return move, nil
	}
	own, err := l.shelfOf(s)
	if source, saved := own.Programs[name]; saved {
		move.Body = source
	} else if nearest := text.Nearest(name, own.names()); nearest != "" {
		_, mistake := mystery.Compile(move.Body)
		refusal, _ := errors.AsType[text.Refusal](mistake)
		err = append(refusal, text.Line{text.Str("Or did you mean your saved program "), text.Code.Str(nearest), text.Str("?")})
	}
	return move, err
}

func (own shelf) names() []string { return slices.Sorted(maps.Keys(own.Programs)) }

func (l library) save(s *mud.Session, move game.Move) error {
	name := strings.ToLower(move.Args)
	if !isName(name) {
		return text.Refuse(text.Strf("A name is up to %d letters, digits, - and _, and cannot be an instruction. For example: ", longestName),
			text.Code.Str(l.command+" save peek if dead { post flare }"))
	}
	move, err := l.substitute(s, move)
	if err == nil {
		_, err = mystery.Compile(move.Body)
	}
	if err != nil {
		return err
	}
	return l.edit(s, func(own *shelf) (text.Doc, error) {
		done := "Saved"
		if old, saved := own.Programs[name]; saved {
			done = "Replaced"
			if err := s.Confirm("Replace "+name, "The program that has that name now will be lost."); err != nil && old != move.Body {
				return nil, err
			}
		} else if len(own.Programs) >= l.limit {
			return nil, text.Refuse(text.Strf("The limit is %s. Make room with ", text.Count(l.limit, "saved program")),
				text.Usage(l.command+" forget", "NAME"))
		}
		if own.Programs == nil {
			own.Programs = map[string]string{}
		}
		own.Programs[name] = move.Body
		return text.Doc{
			text.Line{text.Str(done + ". To send it: "), text.Usage(l.command+" submit", "SEAT "+name)},
			text.Edit{Lines: lang.SplitLines(move.Body), Shown: text.Doc{text.Linef("%s as %s.", done, name)}},
		}, nil
	})
}

func (l library) list(s *mud.Session, _ game.Move) error {
	own, err := l.shelfOf(s)
	if err != nil {
		return err
	}
	if len(own.Programs) == 0 {
		s.Send(text.Line{text.Str("You have no saved programs. To keep one: "), text.Usage(l.command+" save", "NAME PROGRAM")})
		return nil
	}
	var table text.Table
	for _, name := range own.names() {
		preview := []rune(strings.Join(strings.Fields(own.Programs[name]), " "))
		if len(preview) > longestPreview {
			preview = append(preview[:longestPreview-3], []rune("...")...)
		}
		link := text.Span{Text: name, Role: text.Code, Command: l.command + " show " + name}
		table = append(table, []text.Line{{link}, {text.Quote.Str(string(preview))}})
	}
	s.Send(text.Line{text.Title.Str("Your programs"), text.Faint.Strf(" (%d of %d)", len(table), l.limit)}, table)
	return nil
}

func (l library) show(s *mud.Session, move game.Move) error {
	own, err := l.shelfOf(s)
	if err != nil {
		return err
	}
	name, err := l.find(own, move.Args)
	if err == nil {
		source := own.Programs[name]
		load := text.Edit{Lines: lang.SplitLines(source), Shown: text.Doc{text.Line{
			text.Strf("Loaded %s. ", name), {Text: "Delete it", Command: l.command + " forget " + name},
		}}}
		s.Send(slices.Concat(text.Doc{text.Line{text.Title.Str(name)}}, mystery.Listing(source), text.Doc{load})...)
	}
	return err
}

func (l library) forget(s *mud.Session, move game.Move) error {
	return l.edit(s, func(own *shelf) (text.Doc, error) {
		name, err := l.find(*own, move.Args)
		if err == nil {
			err = s.Confirm("Delete "+name, "That saved program will be lost.")
		}
		delete(own.Programs, name)
		return text.Doc{text.Linef("Forgot %s.", name)}, err
	})
}

// find returns the name that was typed, if a program is saved under it.
func (l library) find(own shelf, typed string) (string, error) {
	name := strings.ToLower(typed)
	if _, saved := own.Programs[name]; saved {
		return name, nil
	}
	if nearest := text.Nearest(name, own.names()); nearest != "" {
		return "", text.Refuse(text.Str("You have no program of that name. Did you mean "), text.Code.Str(nearest), text.Str("?"))
	}
	return "", text.Refuse(text.Str("Give the name of a program that you saved. To list them: "), text.Cmd(l.command+" programs"))
}
