package verbs

import (
	"errors"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/links"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A call is one use of a verb.
type call struct {
	*menu
	place.Visitor
	// place is where the player is. It is nil only for a verb that needs none, or
	// that opens a game for tables.
	place   place.Place
	clicked bool
	move    game.Move
}

// args returns the words after an engine verb, in lower case.
func (c *call) args() string { return strings.Join(strings.Fields(strings.ToLower(c.move.Args)), " ") }

// reply sends an answer that is about the game.
func (c *call) reply(doc ...text.Block) {
	c.Send(append(text.Doc{text.Envelope{Game: c.Game.Info.ID}}, doc...)...)
}

func (c *call) record() (ledger.Record, error) { return c.Game.Book.Record(c.Player().Thing) }

// command runs what follows the game's name.
func (m *menu) command(s *mud.Session, line string) error {
	word, args := text.Cut(line)
	if word == "" {
		return m.perform(s, verb{reach: reads, run: overview}, "")
	}
	v, err := m.find(strings.ToLower(word), line)
	if err != nil {
		return err
	}
	return m.perform(s, v, args)
}

// perform settles the player's place, reads any body, and runs the verb.
func (m *menu) perform(s *mud.Session, v verb, args string) error {
	c := &call{menu: m, Visitor: place.Visit(s, m.game), move: game.Move{Verb: v.Name, Args: args}}
	c.clicked, c.Clicked = c.Clicked, c.Clicked && v.reach == touches
	var refusal error
	if s.Confined() && !c.atTable(v) {
		refusal = s.ErrConfined()
	} else if v.engine && v.Args == "" && args != "" {
		refusal = text.Refuse(text.Str("Nothing was done, since "), text.Code.Str(m.game.Info.ID+" "+v.Name), text.Str(" takes no more words."))
	} else if v.reach != reads {
		refusal = c.settle(v.reach)
	}
	if v.Body {
		refusal = c.readBody(v, refusal)
	}
	if refusal == nil {
		refusal = v.run(c)
	}
	return c.explain(refusal)
}

// atTable reports whether a verb would concern only the table that the player is at.
func (c *call) atTable(v verb) bool {
	at, _ := c.Cardroom.Place(place.Visitor{Session: c.Session, Game: c.Game})
	elsewhere := v.Name == "" || v.engine && slices.Contains([]string{"top", "stats", "boast", "archive", "resume"}, v.Name)
	return at != nil && !elsewhere && (v.reach != opens || !at.Policy().Watching)
}

// placeOf returns the table that takes a player's verbs for a game, or else their own
// attempt. It is nil if the game is only for tables, or they have just lost their place at one.
func (vs *Verbs) placeOf(v place.Visitor) (place.Place, error) {
	at, err := vs.Cardroom.Place(v)
	if at != nil || err != nil || rules.TableOnly(v.Game.Info) || v.Confined() || vs.Where.Of(v.Session).Barred[v.Game.Info.ID] != "" {
		return at, err
	}
	return vs.Solo.Place(v), nil
}

// settle finds the player's place, or says why a verb must not act on any.
func (c *call) settle(reach reach) (err error) {
	if reach == opens {
		return c.settleToOpen()
	}
	c.place, err = c.placeOf(c.Visitor)
	if c.place != nil || err != nil {
		return err
	}
	id := c.Game.Info.ID
	why := c.Where.Of(c.Session).Barred[id]
	if rules.TableOnly(c.Game.Info) {
		return text.Refuse(text.Str(strings.TrimSpace(why+" "+c.Game.Info.Title+" is played at a table.")+" Type "),
			text.Cmd("sit "+id), text.Str(", or see your "), text.Cmd("matches"), text.Str("."))
	}
	return text.Refuse(text.Str(why+" To play in company, "), text.Cmd("sit "+id), text.Str("; by yourself, "), c.Game.Cmd("start"), text.Str("."))
}

// settleToOpen leaves whatever the player is only visiting.
func (c *call) settleToOpen() (err error) {
	if err := c.Cardroom.EndVisit(c.Session, c.Game.Info.ID, "You have left the table."); err != nil {
		return err
	}
	seated := c.Visitor
	seated.Clicked = c.clicked // to deal at a table is to change it for others
	c.place, err = c.Cardroom.Place(seated)
	if c.place == nil && c.Confined() {
		return c.ErrConfined()
	}
	if c.place == nil && !rules.TableOnly(c.Game.Info) {
		c.place = c.Solo.Place(c.Visitor)
	}
	return err
}

// readBody reads a verb's long last argument even if it is to be refused, lest a
// paste be run as commands. A client with a box for it has pasted nothing yet, so
// there the refusal comes first.
func (c *call) readBody(v verb, refusal error) error {
	words, rest := make([]string, v.Words), c.move.Args
	for i := range words {
		words[i], rest = text.Cut(rest)
		if words[i] == "" && refusal == nil {
			refusal = text.Refuse(text.Str("Type it like this: "), text.Usage(c.Game.Info.ID+" "+v.Name, v.Args))
		}
	}
	c.move.Args = strings.Join(words, " ")
	if rest == "" && c.Terminal().Forms {
		if refusal == nil {
			refusal = c.foresee(v)
		}
		if refusal != nil {
			return refusal
		}
	}
	body, err := c.Body(rest)
	c.move.Body = body
	if refusal != nil && c.Context().Err() == nil {
		return refusal
	}
	return err
}

func (m *menu) find(word, line string) (verb, error) {
	g := m.game
	matches := text.Complete(word, g.Verbs)
	if len(matches) > 1 || len(matches) == 1 && matches[0] != word {
		matches = slices.DeleteFunc(matches, func(name string) bool { return m.verb(name).exact })
	}
	switch {
	case len(matches) == 1 && len(word) == 1 && m.verb(matches[0]).engine: // as likely a move's own letter: "pin a"
		return verb{}, text.Refuse(text.Str("Nothing was done. Did you mean "), text.Code.Str(g.Info.ID+" "+matches[0]),
			text.Str(" or "), text.Usage(g.Info.ID+" "+m.verbs[0].Name, m.verbs[0].Args), text.Str("?"))
	case len(matches) == 1:
		return m.verb(matches[0]), nil
	case len(matches) > 1:
		return verb{}, text.Refusef("Did you mean %s?", text.List(matches, "or"))
	case len(text.Complete(word, g.Verbs)) == 1:
		whole := g.Info.ID + " " + text.Complete(word, g.Verbs)[0]
		return verb{}, text.Refuse(text.Str("If you mean it, type "), text.Code.Str(whole), text.Str(" in full."))
	case slices.Contains(g.Lacks, word):
		return verb{}, lacks(g, word)
	}
	nearest := text.Nearest(word, g.Verbs)
	if err := bareMove(g, line); err != nil {
		if nearest != "" {
			return verb{}, append(errorDoc(err), text.Line{text.Str("Or did you mean "), text.Code.Str(g.Info.ID + " " + nearest), text.Str("?")})
		}
		return verb{}, err
	}
	if nearest != "" {
		return verb{}, text.Refuse(text.Str("Did you mean "), text.Code.Str(g.Info.ID+" "+nearest), text.Str("?"))
	}
	first := m.verbs[0]
	return verb{}, text.Refuse(text.Strf("%s has no such verb. Try ", g.Info.Title),
		text.Usage(g.Info.ID+" "+first.Name, first.Args), text.Str(" or "), g.Cmd("help"), text.Str("."))
}

func (m *menu) verb(name string) verb { return m.verbs[slices.Index(m.game.Verbs, name)] }

func errorDoc(err error) text.Refusal {
	refusal, _ := errors.AsType[text.Refusal](err)
	return refusal
}

// explain puts a place's errors into words, and keeps a refusal from offering a
// move at one click.
func (c *call) explain(err error) error {
	if err == nil {
		return nil
	}
	c.Clicked = false
	if errors.Is(err, match.ErrMoved) || errors.Is(err, match.ErrOver) || errors.Is(err, match.ErrStale) {
		if gone := c.settle(shows); gone != nil { // again, with no click to check
			return gone
		}
	}
	switch {
	case errors.Is(err, match.ErrMoved):
		if c.Terminal().Stage && c.Where.Of(c.Session).Game == c.Game.Info.ID {
			c.Report(c.place.Show())
		}
		return text.Refusef("That was for an earlier position, so nothing was done.")
	case errors.Is(err, match.ErrOver):
		if sight, err := c.place.Look(); err == nil {
			return text.Refusal{text.Linef("That game is over."), sight.Afterwards()}
		}
		return text.Refusef("That game is over.")
	case errors.Is(err, match.ErrStale):
		c.Game.Code.Log.Warn("an attempt no longer replays", "player", c.Player().Name, "error", err.Error())
		return c.stale()
	}
	if refusal := errorDoc(err); refusal != nil && !slices.ContainsFunc(refusal, asksForMore) {
		return text.Refusal(c.examples(text.Doc(refusal)))
	}
	return err
}

// asksForMore reports whether a refusal's block has a page ask the player, and send the command again.
func asksForMore(block text.Block) bool {
	switch block.(type) {
	case text.Question, text.Data:
		return true
	}
	return false
}

func (c *call) stale() error {
	const why = "The game has changed, and these moves no longer play."
	switch sight, _ := c.place.Look(); {
	case sight.Mode == match.Level:
		return text.Refuse(text.Str(why+" To start the level afresh, type "), text.Example(c.Game.Info.ID+" clear"), text.Str("."))
	case sight.Over():
		return text.Refusef(why)
	case sight.Slow:
		return text.Refuse(text.Str(why+" It costs nothing to "), text.Example(c.Game.Info.ID+" giveup"), text.Str("."))
	case sight.Mode == match.Table || sight.Mode == "":
		return c.Game.Refuse(why+" Dealing again costs nothing.", "start")
	default:
		return c.Game.Refuse(why+" Dealing again costs nothing.", screen.Reopen(sight.Match, sight.Today))
	}
}

// examples turns each command in doc that would change an attempt into one that
// only fills the input box.
func (m *menu) examples(doc text.Doc) text.Doc {
	return links.Rewrite(doc, func(command string) string {
		id, rest := text.Cut(command)
		word, _ := text.Cut(rest)
		if id == m.game.Info.ID && slices.Contains(m.game.Verbs, word) && m.verb(word).spends() && !strings.HasSuffix(command, " ") {
			return command + " "
		}
		return command
	})
}

func (v verb) spends() bool {
	if v.engine {
		return slices.Contains([]string{"hint", "undo", "giveup", "cancel", "clear"}, v.Name)
	}
	return v.reach == touches && (v.Kind == game.Turn || v.Kind == game.Note)
}
