package web

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web/internal/markup"
)

// The kinds of message that only the door sends.
const (
	reply    text.Kind = "reply"
	done     text.Kind = "done"  // the request has been answered in full
	hello    text.Kind = "hello" // who is playing
	ping     text.Kind = "ping"  // the link is alive
	newCards text.Kind = "cards" // those on the page are stale
	newWaits text.Kind = "waits" // all that waits for the player
)

// The names of the [text.Data] that only the door sends.
const (
	formData     = "Web.Form" // the id of a form to open
	switchesData = "Web.Switches"
)

// A message is one line of JSON to the script; static/link.js has its twin.
type message struct {
	Kind text.Kind `json:"kind"`
	// Re is the ID of the request that it answers.
	Re      uint64 `json:"re,omitempty"`
	Game    string `json:"game,omitempty"`
	Address string `json:"address,omitempty"`
	Notice  string `json:"notice,omitempty"`

	Stage *markup.Stage              `json:"stage,omitempty"`
	Edit  *markup.Edit               `json:"edit,omitempty"`
	HTML  string                     `json:"html,omitempty"`
	Data  map[string]json.RawMessage `json:"data,omitempty"`
	Look  *look                      `json:"look,omitempty"`

	Player     *identity   `json:"player,omitempty"`
	Waits      []wait      `json:"waits,omitempty"`
	Question   *question   `json:"question,omitempty"`
	Invitation *invitation `json:"invitation,omitempty"`
}

type question struct {
	Action string `json:"action"`
	Cost   string `json:"cost"`
}

// A look holds the player's settings that apply to the whole page.
type look struct {
	Mono     bool `json:"mono,omitempty"`
	Contrast bool `json:"contrast,omitempty"`
	Width    int  `json:"width,omitempty"`
}

// An identity tells the page whose it is. The ID outlasts a guest's name.
type identity struct {
	ID    mud.Thing `json:"id"`
	Name  string    `json:"name"`
	Guest bool      `json:"guest"`
}

// identify returns nil for the zero Player.
func identify(player mud.Player) *identity {
	if player.Thing == "" {
		return nil
	}
	return &identity{player.Thing, player.Name, player.Guest}
}

// browser is what every browser can show. Its width is left to the style sheet.
func browser() mud.Terminal {
	return mud.Terminal{Colors: 1 << 24, Unicode: true, Data: true, Forms: true, Stage: true}
}

func docMessage(doc text.Doc, t mud.Terminal) message {
	m := message{Kind: reply, HTML: markup.Draw(doc, t), Look: &look{t.Colors == 0, t.Contrast, t.Width}}
	for _, block := range doc {
		switch b := block.(type) {
		case text.Envelope:
			m.Kind, m.Game, m.Address, m.Notice = cmp.Or(b.Kind, m.Kind), b.Game, b.Address, b.Notice
		case text.Stage:
			m.Stage = markup.DrawStage(b, t)
			m.Game, m.Address = m.Stage.Game, m.Stage.Address
		case text.Edit:
			m.Edit = markup.DrawEdit(b, t)
		case text.Question:
			m.Question = &question{b.Action, b.Cost}
		case text.Data:
			if !json.Valid(b.JSON) {
				continue
			}
			if m.Data == nil {
				m.Data = map[string]json.RawMessage{}
			}
			m.Data[b.Name] = bytes.ToValidUTF8(b.JSON, []byte("\ufffd"))
		}
	}
	return m
}

func dataOf[T string | []mud.Switch](name string, value T) text.Data {
	encoded, _ := json.Marshal(value) // plain values cannot fail
	return text.Data{Name: name, JSON: encoded}
}

func (m message) appendTo(out []byte) []byte {
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(m) // only Data could fail, and it has been checked
	return buffer.Bytes()
}
