package mud

import (
	"errors"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// errDisconnected unwinds whatever was waiting for input. Nobody is told.
var errDisconnected = errors.New("the player has gone")

// ask shows a prompt and returns the next line, errDisconnected or ErrLineTooLong.
func (s *Session) ask(prompt Prompt) (string, error) {
	s.showPrompt(prompt)
	line, err := s.conn.ReadLine()
	s.clearPrompt()
	if s.ctx.Err() != nil || err != nil && !errors.Is(err, ErrLineTooLong) {
		s.Close()
		return "", errDisconnected
	}
	if s.playing.Load() {
		s.deadline.Store(int64(s.server.uptime() + s.server.limits.idle))
	}
	if unpaced := s.paceLine(prompt.Kind, line, err != nil); unpaced != nil {
		return "", unpaced
	}
	if prompt.Kind != PromptSecret { // a password is taken as it comes
		line = strings.ReplaceAll(line, "\ufeff", "") // left where files were joined or pasted
	}
	return line, err
}

// Body returns a command's long last argument. That is rest, the rest of the
// command's line, or if rest is empty the lines that follow, up to a lone ".".
// At the operator's own terminal, "@FILE" stands for the text of that file.
//
// Only the running command may call it, and should do so before it refuses
// anything, lest a pasted body be run as commands. Return its error as it is.
func (s *Session) Body(rest string) (string, error) {
	limit := s.server.limits.body
	if name, isFile := strings.CutPrefix(rest, "@"); isFile {
		files, ok := s.conn.(FileReader)
		if !ok {
			return "", text.Refusef("Files can be read only in parlor play. Paste the text instead.")
		}
		return files.ReadFile(name, limit)
	}
	body, fits, err := rest, len(rest) <= limit, error(nil)
	if rest == "" {
		body, fits, err = s.readBody(limit)
	}
	if err == nil && !fits {
		return "", text.Refusef("That is too long: the limit is %d bytes. None of it was used.", limit)
	}
	return body, err
}

// Confirm returns nil if the running command is meant, though it costs something. For a
// mere tap it returns a refusal, which has the client ask and then send the command again.
func (s *Session) Confirm(action, cost string) error {
	if page, ok := s.conn.(Requester); ok && !page.Meant() {
		return text.Refusal{text.Question{Action: action, Cost: cost}}
	}
	return nil
}

func (s *Session) readBody(limit int) (body string, fits bool, err error) {
	if page, ok := s.conn.(Requester); ok {
		body, err = page.Body()
		if err == nil {
			err = s.paceLine(PromptBody, body, false)
		}
		return strings.ToValidUTF8(strings.ReplaceAll(body, "\ufeff", ""), "\ufffd"), len(body) <= limit, err
	}
	if !s.Terminal().Forms {
		s.Send(text.Line{
			text.Str("Type or paste it now. End with a lone "), {Text: ".", Role: text.Code, Spoken: "full stop"},
			text.Str(" on a line, or type "), text.Code.Str("cancel"), text.Str("."),
		})
	}
	var lines []string
	for size := -1; ; {
		line, err := s.ask(Prompt{Kind: PromptBody})
		word, rest := text.Cut(line)
		switch {
		case errors.Is(err, ErrLineTooLong):
			size = limit + 1
		case err != nil:
			return "", false, err
		case word == "." && rest == "":
			return strings.ToValidUTF8(strings.Join(lines, "\n"), "\ufffd"), size <= limit, nil
		case strings.EqualFold(word, "cancel") && rest == "":
			return "", false, text.Refusef("Cancelled. Nothing was sent.")
		case size <= limit:
			lines, size = append(lines, line), size+1+len(line)
		}
	}
}
