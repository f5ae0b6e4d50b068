package minimystery

import (
	"errors"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/mystery"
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

// explainStray answers the words of a program when they are typed as commands.
func explainStray(e mud.UnknownCommand) error {
	if word, rest := text.Cut(strings.ToLower(e.Line)); word == "blast" || word == "detonate" {
		return howToBlast("scan", rest)
	}
	return howToSend(e.Line)
}

// catchProgram takes "set 4 detonate" from the command that changes a player's settings.
// No setting begins with a digit, so one that does is a program with a slip in it.
func catchProgram(e mud.Borrowing) error {
	if _, rest := text.Cut(e.Line); e.Word != "set" || rest == "" || rest[0] < '0' || rest[0] > '9' {
		return nil
	}
	_, slip := mystery.Compile(e.Line)
	if refusal, ok := errors.AsType[text.Refusal](slip); ok {
		return append(text.Refusal{text.Line{text.Str("Nothing was sent. A program goes after "), text.Usage("submit", "SEAT")}}, refusal...)
	}
	return howToSend(e.Line)
}

// howToSend answers a program that is typed as a command, and returns nil for any other line.
func howToSend(line string) error {
	program, _ := lang.Parse(line)
	if len(program) == 0 || len(program) == 1 && program[0].Op == lang.Break { // which is also a word
		return nil
	}
	return text.Refuse(text.Str("Nothing was sent. That is a program for a mini, which needs a seat to start from: "),
		text.Usage("submit", "SEAT "+program.String()))
}

func howToBlast(scan, typed string) error {
	target := "TARGET"
	if seat, err := strconv.Atoi(typed); err == nil && seat >= 1 && seat <= village.MaxSeats {
		target = strconv.Itoa(seat)
	}
	return text.Refuse(text.Str("Nothing was sent. A mini sets off the blast, so give it another seat to start from: "),
		text.Usage(scan, "SEAT detonate "+target))
}
