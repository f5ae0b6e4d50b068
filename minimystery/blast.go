package minimystery

import (
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// blastVerb only points to a scan: where the mini starts may cost the day, so
// that is not chosen for the player.
func blastVerb(command string) minigames.Verb {
	return minigames.Verb{
		Verb: game.Verb{Name: "blast", Args: "SEAT", Help: "Show the scan that blows it up"},
		Run:  func(_ *mud.Session, move game.Move) error { return howToBlast(command+" scan", move.Args) },
	}
}

// explainBlast answers the words for a blast when they are typed as commands.
func explainBlast(e mud.UnknownCommand) error {
	if word, rest := text.Cut(strings.ToLower(e.Line)); word == "blast" || word == "detonate" {
		return howToBlast("scan", rest)
	}
	return nil
}

func howToBlast(scan, typed string) error {
	target := "TARGET"
	if seat, err := strconv.Atoi(typed); err == nil && seat >= 1 && seat <= village.MaxSeats {
		target = strconv.Itoa(seat)
	}
	return text.Refuse(text.Str("Nothing was sent. A mini sets off the blast, so give it another seat to start from: "),
		text.Usage(scan, "SEAT detonate "+target))
}
