package club

import (
	"crypto/rand"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// codeLength is in characters of five bits each.
const codeLength = 10

// A link's last word is one of these and a code.
const (
	joinWord  = "join-"
	resetWord = "reset-"
)

func newCode() string { return rand.Text()[:codeLength] }

// readCode takes a code as people copy one: in any case, with spaces or hyphens, with
// digits for the letters that they look like, or as the whole link.
func readCode(typed string) string {
	code := strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' || r >= '2' && r <= '7' {
			return r
		}
		return -1
	}, strings.NewReplacer("0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(typed)))
	return code[max(len(code)-codeLength, 0):]
}

// knock sends a code's link to its form.
func knock(e mud.Knocking) error {
	for word, form := range map[string]string{joinWord: "signup", resetWord: "recover"} {
		if code, ok := strings.CutPrefix(strings.ToLower(e.Word), word); ok && len(code) == codeLength {
			e.Found(form, readCode(code))
		}
	}
	return nil
}

// handOver shows a code, and its link if there is a page for one. The session may be nil.
func handOver(h *mud.Host, s *mud.Session, word, code string) (doc text.Doc, link string) {
	if err := mud.Raise(h, mud.Linking{Session: s, Word: word + code, Found: func(url string) { link = url }}, nil); err != nil {
		h.Log().Error("making a link", "error", err.Error())
	}
	doc = text.Doc{text.Line{text.Str("Code: "), text.Strong.Str(code)}}
	if link != "" {
		doc = append(doc, text.Line{text.Str("Link: "), text.Code.Str(link)})
	}
	return doc, link
}
