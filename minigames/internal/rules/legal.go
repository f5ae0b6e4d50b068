package rules

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/links"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// mostNamed is how many legal moves a line spells out, and mostButtons how many get one each.
	mostNamed, mostButtons = 8, 10
	// mostChoices is how many a form has room for.
	mostChoices = 64
)

func (m *Match) lists() bool { return m.game.Info.Abilities&game.Moves != 0 }

// Moves returns the legal turns of a seat that is due, in a game that lists them.
func (m *Match) Moves(ctx context.Context, seat int) ([]game.Move, error) {
	reply, err := m.Ask(ctx, Request{Op: OpMoves, Seat: seat})
	if err != nil {
		return nil, fmt.Errorf("the Moves for seat %d: %w", seat, err)
	}
	moves := slices.Clone(reply.Moves)
	for i := range moves {
		moves[i].Seat = seat
	}
	return moves, nil
}

// Judges reports whether [Match.Resolve] has anything to say about a verb.
func Judges(info game.Info, verb game.Verb) bool {
	return info.Abilities&game.Moves != 0 && verb.Kind == game.Turn && !verb.Open && !verb.Body
}

// Resolve returns the legal move that a player means by one that they typed, or a refusal.
func (m *Match) Resolve(ctx context.Context, typed game.Move) (game.Move, error) {
	info := m.game.Info
	if !slices.ContainsFunc(info.Verbs, func(v game.Verb) bool { return v.Name == typed.Verb && Judges(info, v) }) {
		return typed, nil
	}
	legal, err := m.Moves(ctx, typed.Seat)
	if err != nil {
		return typed, err
	}
	if move, found := Meant(legal, typed); found {
		return move, nil
	}
	return typed, Illegal(info.ID, legal, typed)
}

// Meant finds a move among the legal ones, whatever its letter case, spaces and commas.
func Meant(legal []game.Move, typed game.Move) (game.Move, bool) {
	words := func(args string) []string {
		return strings.FieldsFunc(args, func(r rune) bool { return text.IsSpace(r) || r == ',' })
	}
	i := slices.IndexFunc(legal, func(move game.Move) bool { return move.Verb == typed.Verb && move.Args == typed.Args })
	if i < 0 {
		i = slices.IndexFunc(legal, func(move game.Move) bool {
			return move.Verb == typed.Verb && slices.EqualFunc(words(move.Args), words(typed.Args), strings.EqualFold)
		})
	}
	if i < 0 {
		return typed, false
	}
	return legal[i], true
}

// Illegal refuses a move that is not among the legal ones, and says what is.
func Illegal(id string, legal []game.Move, typed game.Move) error {
	same := withVerb(legal, typed.Verb)
	switch {
	case len(legal) == 0:
		return text.Refusef("You have no move to make just now.")
	case same == nil:
		return text.Refusal{append(text.Line{text.Strf("You cannot %s now. ", typed.Verb)}, Prompt(id, legal)...)}
	case typed.Args == "":
		return text.Refusal{Prompt(id, same)}
	}
	return text.Refusal{append(text.Line{text.Str("That is not a legal move. ")}, Prompt(id, same)...)}
}

// Prompt says what to type: for each verb, one whole command and then its other choices.
func Prompt(id string, legal []game.Move) (line text.Line) {
	for i, verb := range verbsOf(legal) {
		moves, lead := withVerb(legal, verb), "Type "
		if i > 0 {
			lead = " Or "
		}
		line = append(line, text.Str(lead), text.Example(command(id, moves[0])))
		var others []string
		for _, move := range moves[1:min(len(moves), mostNamed)] {
			others = append(others, move.Args)
		}
		switch {
		case len(moves) > mostNamed:
			line = append(line, text.Str(", for example"))
		case others != nil:
			line = append(line, text.Str(" (or "+strings.Join(others, ", ")+")"))
		}
		line = append(line, text.Str("."))
	}
	return line
}

// Choose returns a bot's move for a seat that is due: the game's own choice, or else any legal one.
func (m *Match) Choose(ctx context.Context, seat int, facts json.RawMessage, dice [32]byte) (game.Move, error) {
	if m.game.Info.Abilities&game.Bots != 0 {
		var bot Asker = m.game
		if m.lists() {
			bot = m.Asker
		}
		reply, err := bot.Ask(ctx, Request{Op: OpChoose, Seat: seat, Facts: facts, Dice: &dice})
		reply.Move.Seat = seat
		return reply.Move, err
	}
	legal, err := m.Moves(ctx, seat)
	if len(legal) == 0 {
		return game.Move{}, cmp.Or(err, fmt.Errorf("seat %d is due, and has no legal move", seat))
	}
	return legal[rand.New(rand.NewChaCha8(dice)).IntN(len(legal))], nil
}

// supply gives a view the prompt and the buttons that its game has left out.
func (m *Match) supply(ctx context.Context, viewer Viewer, view *View) error {
	needsButtons := viewer.Controls && len(view.Controls) == 0
	if !m.lists() || !view.Due || len(view.Next) > 0 && !needsButtons {
		return nil
	}
	legal, err := m.Moves(ctx, viewer.Seat)
	id := m.game.Info.ID
	if len(view.Next) == 0 {
		view.Next = Prompt(id, legal)
	}
	if needsButtons && len(legal) > 0 {
		view.Controls = Buttons(id, legal, view.Board)
		view.Redundant = view.Next.String() == Prompt(id, legal).String()
	}
	return err
}

// Buttons offers the moves that cannot be tapped on the board.
func Buttons(id string, legal []game.Move, board text.Doc) (doc text.Doc) {
	onBoard := links.Commands(board)
	rest := slices.DeleteFunc(slices.Clone(legal), func(move game.Move) bool { return slices.Contains(onBoard, command(id, move)) })
	if len(rest) == 0 {
		return text.Doc{text.Line{text.Faint.Strf("Tap to %s.", text.List(verbsOf(legal), "or"))}}
	}
	var row text.Line
	for _, verb := range verbsOf(rest) {
		moves, label := withVerb(rest, verb), strings.ToUpper(verb[:1])+verb[1:]
		switch {
		case len(rest) <= mostButtons || len(moves) == 1:
			for _, move := range moves {
				row = append(row, text.Span{Text: strings.TrimSpace(label + " " + move.Args), Role: text.Code, Command: command(id, move)}, text.Str(" "))
			}
		case len(moves) <= mostChoices:
			field := text.Field{Least: 1}
			for _, move := range moves {
				field.Choices = append(field.Choices, text.Str(move.Args))
			}
			doc = append(doc, text.Form{Label: label, Command: id + " " + verb, Fields: []text.Field{field}})
		default:
			row = append(row, text.Span{Text: label + "...", Role: text.Code, Command: id + " " + verb + " "}, text.Str(" "))
		}
	}
	if row != nil {
		doc = append(doc, row)
	}
	return doc
}

func command(id string, move game.Move) string {
	return strings.TrimSpace(id + " " + move.Verb + " " + move.Args)
}

func verbsOf(moves []game.Move) (verbs []string) {
	for _, move := range moves {
		if move.Verb != "" && !slices.Contains(verbs, move.Verb) {
			verbs = append(verbs, move.Verb)
		}
	}
	return verbs
}

func withVerb(moves []game.Move, verb string) (same []game.Move) {
	for _, move := range moves {
		if move.Verb == verb {
			same = append(same, move)
		}
	}
	return same
}
