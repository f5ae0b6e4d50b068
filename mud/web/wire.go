package web

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web/internal/markup"
)

// A message is one line of JSON to the script; static/link.js has its twin. It
// is a Doc, a prompt, or nothing at all, which shows that the link is alive.
type message struct {
	HTML string                     `json:"html,omitempty"`
	Data map[string]json.RawMessage `json:"data,omitempty"`
	Look *look                      `json:"look,omitempty"`

	Prompt string `json:"prompt,omitempty"`
	Label  string `json:"label,omitempty"`
	// Heard counts the browser's messages so far. It tells a prompt that answers
	// the last of them from one that was already on its way.
	Heard uint64 `json:"heard,omitempty"`
}

// A look holds the player's settings that apply to the whole page.
type look struct {
	Mono     bool `json:"mono,omitempty"`
	Contrast bool `json:"contrast,omitempty"`
	Width    int  `json:"width,omitempty"`
}

// gameEnded occurs in drawn output only as a key: in text, quotes are escaped.
const gameEnded = `"Game.Result":`

// browser is what every browser can show. Its width is left to the style sheet.
func browser() mud.Terminal {
	return mud.Terminal{Colors: 1 << 24, Unicode: true, Data: true, Forms: true}
}

func docMessage(doc text.Doc, t mud.Terminal) message {
	m := message{HTML: markup.Draw(doc, t), Look: &look{t.Colors == 0, t.Contrast, t.Width}}
	for _, block := range doc {
		if data, ok := block.(text.Data); ok && json.Valid(data.JSON) {
			if m.Data == nil {
				m.Data = map[string]json.RawMessage{}
			}
			m.Data[data.Name] = bytes.ToValidUTF8(data.JSON, []byte("\ufffd"))
		}
	}
	return m
}

func promptMessage(prompt mud.Prompt, heard uint64) message {
	m := message{Prompt: "command", Label: strings.TrimRight(text.Clean(prompt.Text), ":> "), Heard: heard}
	switch prompt.Kind {
	case mud.PromptName:
		m.Prompt = "name"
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
