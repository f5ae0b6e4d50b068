package cardroom

import (
	"errors"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/table"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// mostListed is how many tables a list has room for.
const mostListed = 24

// Sit seats a player at the table or game that some words mean.
func (c *Cardroom) Sit(s *mud.Session, words string) error {
	words, options := cutOptions(words)
	seat := c.Seated(s.Player().Thing)
	if address, isCode := seating.Parse(words); isCode && options == nil {
		return c.sitByCode(s, address)
	} else if isCode {
		return text.Refusef("That table has its options already. Sit down, and then change them.")
	}
	if words == "" && seat.Code != "" && options == nil {
		return c.Tables.Sit(s, seat.Code)
	}
	if fields := strings.Fields(words); slices.Contains(fields, "private") && c.Games.Find("private") == nil {
		return c.sitInPrivate(s, strings.Join(slices.DeleteFunc(fields, func(word string) bool { return word == "private" }), " "), options)
	}
	meant, err := c.find(s, "sit", words)
	switch {
	case err != nil:
		return err
	case options != nil:
		return c.sitWithOptions(s, meant, options)
	case seat.Code != "" && (meant.game == seat.Game || meant.spot != nil && meant.spot.Code == seat.Code):
		return c.Tables.Sit(s, seat.Code)
	case meant.spot == nil:
		return c.sitAnywhere(s, meant.game, nil)
	}
	blank := meant.spot.blank
	if err := c.SitAt(s, blank); !errors.Is(err, table.ErrFull) {
		return err
	}
	return text.Refuse(text.Str("Every seat is taken, but you can "), text.Cmd("watch "+blank.Word()),
		text.Str(", or "), text.Cmd("sit "+blank.Game), text.Str(" for another table."))
}

// sitWithOptions joins those who have chosen the same, or changes them at the player's own table.
func (c *Cardroom) sitWithOptions(s *mud.Session, meant meaning, words []string) error {
	if meant.spot != nil {
		meant.game = meant.spot.blank.Game
	}
	g, seat := c.Games.Find(meant.game), c.Seated(s.Player().Thing)
	if g == nil {
		return table.ErrGone
	}
	options, err := rules.ChangeOptions(g.Info, "", words)
	switch {
	case err != nil:
		return err
	case seat.Game != meant.game:
		return c.sitAnywhere(s, meant.game, &options)
	case seat.Options == options:
		return c.Tables.Sit(s, seat.Code)
	}
	return text.Refuse(text.Strf("You are already at %s. To change its options, ", seat.Name),
		text.Cmd(meant.game+" options "+strings.Join(words, " ")), text.Str("."))
}

func (c *Cardroom) sitByCode(s *mud.Session, address seating.Address) error {
	if address.Number == 0 {
		if err := c.Tables.Sit(s, address.Code); !errors.Is(err, table.ErrGone) {
			return err
		}
	}
	return c.Watch(s, address)
}

func (c *Cardroom) sitInPrivate(s *mud.Session, word string, chosen []string) error {
	games := c.gamesCalled(word)
	if len(games) != 1 {
		return text.Refuse(text.Str("Type it like this: "), text.Usage("sit", "GAME private"), text.Str(". See "), text.Cmd("games"), text.Str("."))
	}
	options, err := rules.ChangeOptions(games[0].Info, "", chosen)
	if err != nil {
		return err
	}
	if err := c.SitAt(s, table.Private(games[0].Info.ID, options, false)); err != nil {
		return err
	}
	return c.giveLink(s, c.Seated(s.Player().Thing))
}

func (c *Cardroom) watch(s *mud.Session, words string) error {
	if address, isCode := seating.Parse(words); isCode {
		return c.Watch(s, address)
	}
	meant, err := c.find(s, "watch", tidied(words))
	if err != nil {
		return err
	}
	if meant.spot != nil {
		return c.WatchAt(s, meant.spot.blank)
	}
	spots := c.ranked(s, meant.game)
	if len(spots) == 0 {
		return text.Refuse(text.Str("Nobody is playing that. To open a table, "), text.Cmd("sit "+meant.game), text.Str("."))
	}
	return c.WatchAt(s, spots[0].blank)
}

func (c *Cardroom) stand(s *mud.Session, words string) error {
	if words != "" && !strings.EqualFold(words, "up") {
		return text.Refuse(text.Str("Nothing was done, since "), text.Code.Str("stand"), text.Str(" takes no more words."))
	}
	return c.Stand(s)
}

func (c *Cardroom) tables(s *mud.Session, _ string) error {
	var free, full text.Table
	for _, sp := range c.spots() {
		notes := append([]string{"waiting"}, strings.Fields(sp.Options)...)
		if sp.UnderWay() {
			notes[0] = "playing"
		}
		who := append(screen.Names(seating.Names(sp.Sitters)), text.Faint.Strf(" (%s)", strings.Join(notes, ", ")))
		switch {
		case len(sp.Sitters) == 0:
		case sp.joinable():
			free = append(free, []text.Line{{text.Cmd("sit " + sp.blank.Word())}, who})
		default:
			full = append(full, []text.Line{{text.Cmd("watch " + sp.blank.Word())}, who})
		}
	}
	rows := slices.Concat(free, full)
	doc := text.Doc{text.Line{text.Title.Str("Tables")}, rows[:min(len(rows), mostListed)]}
	if len(rows) == 0 {
		doc = append(doc, text.Linef("Nobody is at a table."))
	} else if len(rows) > mostListed {
		doc = append(doc, text.Linef("And %d more.", len(rows)-mostListed))
	}
	s.Send(append(doc, screen.Listed(text.Faint.Str("To open one: "), append(c.opposed("sit "), text.Usage("sit", "GAME"))))...)
	return nil
}

// opposed returns a command for each game whose seats oppose each other.
func (c *Cardroom) opposed(before string) (commands []text.Span) {
	for _, g := range c.Games.All() {
		if g.Info.Seats > 1 {
			commands = append(commands, text.Cmd(before+g.Info.ID))
		}
	}
	return commands
}
