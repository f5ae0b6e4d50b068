package werewolf

import (
	"cmp"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// claimsSeer is as long as any standing.
const claimsSeer = "claims seer"

func (r role) color() text.Role {
	switch r {
	case wolf:
		return text.Bad
	case seer, doctor:
		return text.Cool
	case "":
		return text.Faint
	}
	return text.Good
}

// board lists the village: each player, their role if it is known, and their standing.
func (k knowledge) board(viewer int) (pic text.Picture) {
	width := 0
	for _, p := range k.Players {
		width = max(width, len(p.Name))
	}
	var strangers []string
	for seat, p := range k.Players {
		mark, name, standing := " ", text.Name, text.Near.Str(k.standing(seat))
		if seat == viewer {
			mark = "*"
		}
		if p.Fate != "" {
			name, standing = text.Faint, text.Faint.Str(string(p.Fate))
		}
		// Every row has its full width, so that the board keeps its size.
		pic.Rows = append(pic.Rows, text.Line{
			text.Str(mark + " "), name.Strf("%-*s ", width, p.Name), p.Role.color().Strf("%-*s ", len(villager), cmp.Or(p.Role, "?")),
			standing.Role.Strf("%-*s", len(claimsSeer), standing.Text),
		})

		said := []string{p.Name}
		if seat == viewer {
			said[0] = "You"
		}
		if p.Role != "" {
			said = append(said, p.Role.withArticle())
		}
		if standing.Text != "" {
			said = append(said, standing.Text)
		}
		if len(said) == 1 {
			strangers = append(strangers, p.Name)
		} else {
			pic.Spoken = append(pic.Spoken, said[0]+": "+strings.Join(said[1:], ", ")+".")
		}
	}
	if len(strangers) > 0 {
		pic.Spoken = append(pic.Spoken, "Unknown: "+text.List(strangers, "and")+".")
	}
	return pic
}

// standing is what has been claimed by a seat or, believably, of it.
func (k knowledge) standing(seat int) (standing string) {
	if k.claimsToBeSeer(seat) {
		return claimsSeer
	}
	for _, c := range k.Claims {
		switch {
		case c.At != seat || k.caughtLying(c.By):
		case c.Wolf:
			return "called wolf"
		default:
			standing = "vouched for"
		}
	}
	return standing
}
