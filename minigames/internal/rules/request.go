package rules

import (
	"encoding/json"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// An Op is what a request asks for. Requests and replies are also the messages of
// docs/guest-abi.md, so their names are fixed.
type Op string

// The operations on a game.
const (
	OpInfo   Op = "info"
	OpDeal   Op = "deal"
	OpTool   Op = "tool"
	OpChoose Op = "choose"
)

// The operations on a match. Only the first three change it.
const (
	OpStart     Op = "start"
	OpNames     Op = "names"
	OpPlay      Op = "play"
	OpView      Op = "view"
	OpAnswer    Op = "answer"
	OpHint      Op = "hint"
	OpFrames    Op = "frames"
	OpSolutions Op = "solutions"
	OpPar       Op = "par"
	OpSkill     Op = "skill"
	OpEnd       Op = "end"
	OpControls  Op = "controls"
	OpMoves     Op = "moves"
)

// A Request is one call of a game's code.
type Request struct {
	Op     Op
	Slot   int // of a game file's matches
	Seat   int
	Tier   int
	Move   game.Move
	Names  []string
	Deal   *game.Deal
	Dice   *[32]byte
	Facts  json.RawMessage
	Puzzle json.RawMessage
	// For a view, as in a [Viewer].
	Controls, Plain bool
}

// A Reply has the fields that its request asks for.
type Reply struct {
	Info          *game.Info
	Puzzle        json.RawMessage
	View          *game.View
	Doc           text.Doc
	Hint          game.Hint
	Frames        []text.Doc
	Solutions     [][]game.Move
	Par           int
	Skill         int
	Share, Reveal text.Doc
	Move          game.Move
	Moves         []game.Move

	// The rest passes only between a game file and its host.
	Error   string
	Refusal text.Doc
	Due     bool   // with a view: the seat is due, and Moves and any Doc that was asked for are its moves and controls
	Slots   int    // how many matches an instance keeps
	Thinks  bool   // see [Game.Thinks]
	Lost    string // a part of the puzzle that is missing from its JSON
}
