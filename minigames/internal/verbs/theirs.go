package verbs

import (
	"cmp"
	"slices"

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

// replayDaily shows how someone played today's puzzle: how it ended or, with more words, a frame of it.
func (c *call) replayDaily(name, args string) error {
	player, theirs, err := c.theirDaily(name)
	if err != nil {
		return err
	}
	sight := place.Sight{Scene: screen.Scene{Game: c.Game.Game, Match: theirs}, State: theirs.ID}
	heading := text.Line{text.Name.Str(player.Name), text.Strf("'s %s: %s", c.Game.Info.Title, screen.PublicPhrase(theirs, 0))}
	if args != "" {
		frame, slider, steps, err := c.frame(sight, player.Name, args)
		if err == nil {
			c.reply(slices.Concat(text.Doc{heading}, inert(frame), text.Doc{slider, steps})...)
		}
		return err
	}
	views, err := match.NewLive(c.Game.Code, match.Limits{}, theirs).Advance(c.Caller(), []rules.Viewer{{Plain: !c.Terminal().Stage}})
	if err != nil {
		return err
	}
	c.step(sight, player.Name, func(int) int { return 0 })
	doc := append(text.Doc{heading}, inert(views[0].Board)...)
	c.reply(screen.Lines(doc, c.Game.Suggest("Step by step: ", "replay "+player.Name+" 1"))...)
	return nil
}

// inert takes the commands out of another player's board, since they would act on one's own.
func inert(board text.Doc) text.Doc { return links.Rewrite(board, func(string) string { return "" }) }

// theirDaily is refused until the caller's own is over, since it gives the answer away.
func (c *call) theirDaily(name string) (player mud.Player, theirs match.Match, err error) {
	if c.Player().Guest {
		return player, theirs, text.Refusef("Take a name to see how others played.")
	}
	r, err := c.record()
	if err != nil {
		return player, theirs, err
	}
	book := c.Game.Book
	slot := match.DailySlot(r.Today(book.Calendar()))
	err = c.Host.View(func(tx *mud.Tx) (err error) {
		player, err = tx.Player(name)
		if err != nil {
			return err
		}
		if own, _, err := book.Outline(tx, ledger.Key(c.Player().Thing, slot)); err != nil || !own.Over() {
			return cmp.Or(err, c.Game.Refuse("That has to wait until you have finished today's yourself.", "start"))
		}
		sheet, err := book.Load(tx, ledger.Key(player.Thing, slot))
		if err != nil || sheet == nil || !sheet.Over() {
			return cmp.Or(err, text.Refusef("%s has not finished today's %s.", player.Name, c.Game.Info.Title))
		}
		theirs = sheet.Match
		// Their notes are their own, and may say anything.
		theirs.Rounds = slices.DeleteFunc(theirs.Rounds, func(round []game.Move) bool {
			if player.Thing == c.Player().Thing || len(round) != 1 {
				return false
			}
			return slices.Contains(c.Game.Verbs, round[0].Verb) && c.verb(round[0].Verb).Kind == game.Note
		})
		return nil
	})
	return player, theirs, err
}
