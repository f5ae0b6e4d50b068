package web

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web/internal/markup"
)

// A message is one line of JSON to the script; static/link.js has its twin. It
// is a greeting, a Doc, a prompt, word that the cards are stale, or nothing at
// all, which shows that the link is alive.
type message struct {
	Player *identity `json:"player,omitempty"`
	Stale  bool      `json:"stale,omitempty"`

	Stage *markup.Stage              `json:"stage,omitempty"`
	HTML  string                     `json:"html,omitempty"`
	Data  map[string]json.RawMessage `json:"data,omitempty"`
	Look  *look                      `json:"look,omitempty"`

	Invitation *invitation `json:"invitation,omitempty"`

	Prompt string `json:"prompt,omitempty"`
	Label  string `json:"label,omitempty"`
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
	m := message{HTML: markup.Draw(doc, t), Look: &look{t.Colors == 0, t.Contrast, t.Width}}
	for _, block := range doc {
		if stage, ok := block.(text.Stage); ok {
			m.Stage = markup.DrawStage(stage, t)
		}
		if data, ok := block.(text.Data); ok && json.Valid(data.JSON) {
			if m.Data == nil {
				m.Data = map[string]json.RawMessage{}
			}
			m.Data[data.Name] = bytes.ToValidUTF8(data.JSON, []byte("\ufffd"))
		}
	}
	return m
}

// heard counts the browser's messages that have been answered in full. It goes
// through the session's queue, behind the answer. A prompt cannot say as much, for
// one that someone else's message brought on may be written after a read has ended.
func heard(count uint64) text.Data {
	return text.Data{Name: "Web.Heard", JSON: strconv.AppendUint(nil, count, 10)}
}

func promptMessage(prompt mud.Prompt) message {
	m := message{Prompt: "command", Label: strings.TrimRight(text.Clean(prompt.Text), ":> ")}
	switch prompt.Kind {
	case mud.PromptSecret:
		m.Prompt = "secret"
	case mud.PromptBody:
		m.Prompt = "body"
	}
	return m
}

func (m message) appendTo(out []byte) []byte {
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(m) // only Data could fail, and it has been checked
	return buffer.Bytes()
}
