// Package guest is the Go side of docs/guest-abi.md: it answers a host's requests
// from a game.Game.
//
// Its source is compiled into each guest beside the author's own copy of Parlor,
// which may be as old as the first release. So it imports nothing else, and
// reaches later parts of the contract only by reflection or by method name.
package guest

import (
	"encoding/json"

	"github.com/parlor-mud/parlor/minigames/game"
)

// An Op is what a request asks for.
type Op string

// The operations on a game.
const (
	Info   Op = "info"
	Deal   Op = "deal"
	Tool   Op = "tool"
	Choose Op = "choose"
	Start  Op = "start"
)

// The operations on the match in a slot.
const (
	Names     Op = "names"
	Play      Op = "play"
	View      Op = "view"
	Answer    Op = "answer"
	Hint      Op = "hint"
	Frames    Op = "frames"
	Solutions Op = "solutions"
	Par       Op = "par"
	End       Op = "end"
	Controls  Op = "controls"
)

// A Request is one call from the host.
type Request struct {
	Op     Op
	Slot   int
	Seat   int
	Tier   int
	Move   game.Move
	Names  []string
	Deal   *game.Deal
	Dice   *[32]byte
	Facts  json.RawMessage
	Puzzle json.RawMessage
}
