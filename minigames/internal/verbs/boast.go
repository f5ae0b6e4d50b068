package verbs

import (
	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/skill"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Boast is the event of a player's telling the room how they did.
type Boast struct {
	From *mud.Session
	Game string
	// Daily is the date of the daily that it is of, if it is of one.
	Daily calendar.Day
	// Verb, Of and Result are the words that follow their name.
	Verb, Of, Result string
}

func boastVerbs(*registry.Game) []verb {
	return []verb{
		engineVerb("boast", "", touches, boast, "Tell the room how you did"),
		engineVerb("share", "", touches, share, "Your result, to copy elsewhere"),
	}
}

// shareable returns the finished attempt and its grid.
func (c *call) shareable() (place.Sight, text.Doc, error) {
	sight, err := c.finished(c.place.Look())
	if err != nil {
		return sight, nil, err
	}
	sight.Match, err = skill.Of(c.Game, c.Caller(), c.Player(), sight.Match)
	if err != nil {
		return sight, nil, err
	}
	views, err := match.NewLive(c.Game.Code, match.Limits{}, sight.Match).Advance(c.Caller(), []rules.Viewer{{Seat: sight.Seat, Plain: true}})
	return sight, views[sight.Seat].Share, err
}

func boast(c *call) error {
	sight, grid, err := c.shareable()
	if err != nil {
		return err
	}
	if !c.Trusted() && !c.boasts.Take(string(c.Player().Thing)) {
		return text.Refusef("That is too many boasts for one minute. Let it sink in.")
	}
	verb, stop := " boasts of ", "!"
	if sight.Result(sight.Seat).Outcome != game.Won {
		verb, stop = " owns up to ", "."
	}
	said := Boast{
		From: c.Session, Game: c.Game.Info.ID, Verb: verb,
		Of: sight.Name(sight.Match), Result: screen.PublicPhrase(sight.Match, sight.Seat) + stop,
	}
	if sight.Mode == match.Daily {
		said.Daily = sight.Date
	}
	line := text.Line{text.Name.Str(c.Player().Name), text.Str(verb), text.Strong.Str(said.Of), text.Str(": " + said.Result)}
	doc := append(text.Doc{line}, grid...)
	return mud.Raise(c.Host, said, func() error { return c.World.Speak(behaviors.Speech{From: c.Session, Self: doc, Others: doc}) })
}

func share(c *call) error {
	sight, grid, err := c.shareable()
	if err == nil {
		clip := append(text.Clip{text.Linef("%s: %s", sight.Name(sight.Match), screen.PublicPhrase(sight.Match, sight.Seat))}, grid...)
		if title := c.Host.Server().Title(); title != mud.Untitled {
			clip = append(clip, text.Linef("Played at %s", title))
		}
		c.reply(clip)
	}
	return err
}
